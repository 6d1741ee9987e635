"""Jupyter's own tests of a kernel, with samples in Go."""

import unittest

import jupyter_kernel_test

jupyter_kernel_test.TIMEOUT = 180


class Gridbook(jupyter_kernel_test.KernelTests):
    kernel_name = "gridbook"
    language_name = "go"
    file_extension = ".go"

    code_hello_world = '%%\nfmt.Println("hello, world")'
    code_stderr = '%%\nfmt.Fprintln(os.Stderr, "oops")'
    code_generate_error = '%%\npanic("oops")'
    code_display_data = [
        {"code": '%%\ndisplay.HTML("<b>bold</b>")', "mime": "text/html"},
        {"code": '%%\ndisplay.Markdown("**bold**")', "mime": "text/markdown"},
    ]
    code_execute_result = [
        {"code": "6 * 7", "result": "42"},
        {"code": 'strings.ToUpper("joc")', "result": "JOC"},
    ]
    code_history_pattern = "6 *"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "fmt.Println"
    completion_samples = [
        {"text": "fmt.Prin", "matches": {"Print", "Printf", "Println"}},
        {"text": "joc.MustP", "matches": {"MustParse"}},
    ]
    complete_code_samples = ["x := 1", "func f() {}", "%ls"]
    incomplete_code_samples = ["func f() {", "s := `a", "%%"]
    invalid_code_samples = ["func f() }"]

    code_clear_output = "display.Clear()"

    # The dialect has no pager.
    test_pager = None

    def execute_helper(self, code, **options):
        return super().execute_helper(code, **{"timeout": jupyter_kernel_test.TIMEOUT, **options})


if __name__ == "__main__":
    unittest.main()
