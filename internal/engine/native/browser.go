package native

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"gridbook/internal/cell"
	"gridbook/internal/display/markup"
	"gridbook/internal/engine"
	"gridbook/internal/engine/output"
	"gridbook/internal/engine/run"
	"gridbook/internal/host/cache"
)

// reachPage serves %widgets and %widgets_hb.
func (t turn) reachPage(ctx context.Context, cmd cell.Command) error {
	switch page := t.Request.Page; {
	case page == nil:
		return engine.UnsupportedError{Err: run.ErrNoPage}
	case cmd.Name == "%widgets":
		return page.Connect(ctx)
	case page.Ping(ctx):
		t.Printf("The page answered the heartbeat.\n")
	default:
		t.Printf("No page answered the heartbeat: connect with %%widgets.\n")
	}
	return nil
}

// servedFolder is where, in a Jupyter server's folder, %wasm cells may put files for their programs to fetch.
const servedFolder = "jupyter_files"

// aimAtBrowser serves %wasm. The program travels in the cell's output, so it also
// runs in a saved notebook and in an exported lesson.
func (t turn) aimAtBrowser(cmd cell.Command) error {
	if len(cmd.Args) > 0 {
		return engine.ErrUsage
	}
	var dir, url string
	if t.config.Served != "" {
		name := fmt.Sprint(os.Getpid())
		dir, url = filepath.Join(t.config.Served, servedFolder, name), path.Join(t.config.ServedURL, servedFolder, name)
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		t.Settings.Env = append(slices.Clip(t.Settings.Env), "GONB_WASM_DIR="+dir, "GONB_WASM_URL="+url)
	}
	div := fmt.Sprintf("gonb-wasm-%.8x", sha256.Sum256([]byte(t.Request.Name+t.Request.Source)))
	const names = "const GonbWasmDir, GonbWasmUrl, GonbWasmDivId = %q, %q, %q"
	constants, err := cell.Parse("%wasm", fmt.Sprintf(names, dir, url, div))
	if err != nil {
		return err
	}
	t.Redirect("js", constants, func(ctx context.Context, built *engine.Built) error { return t.showWasm(ctx, built, div) })
	return nil
}

// showWasm displays the element that internal/web/control/wasm.js runs.
func (t turn) showWasm(ctx context.Context, built *engine.Built, div string) error {
	b, err := t.context(ctx, *t.Settings)
	if err != nil {
		return err
	}
	// A program needs the support script of the very Go that built it.
	support, err := os.ReadFile(filepath.Join(b.Go.Root, "lib", "wasm", "wasm_exec.js"))
	program, programErr := os.ReadFile(built.Path)
	if err := cmp.Or(err, programErr); err != nil {
		return err
	}
	packed, err := cache.Gzip(program)
	if err != nil {
		return err
	}
	const note = "This cell's program runs in the browser."
	data := map[string]any{"v": 1, "div": div, "args": built.Args, "support": string(support), "gzip": packed}
	html, err := markup.Element("gridbook-wasm", "control", data, "<p><em>"+note+"</em></p>")
	if err != nil {
		return err
	}
	if len(html) > output.MaxDisplay {
		const form = "the program takes %d MB of a page, and the most is %d MB"
		return fmt.Errorf(form, len(html)>>20, output.MaxDisplay>>20)
	}
	shown := map[string]any{"text/html": html, "text/plain": note}
	t.Out.Display(engine.Display{Data: shown, Metadata: map[string]any{}}, len(html))
	return nil
}
