//go:build !wasm

package engine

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
	"gridbook/internal/engine/output"
	"gridbook/internal/engine/run"
	"gridbook/internal/host/cache"
)

// reachPage serves %widgets and %widgets_hb.
func (x *execution) reachPage(ctx context.Context, cmd cell.Command) error {
	switch page := x.req.Page; {
	case page == nil:
		return run.ErrNoPage
	case cmd.Name == "%widgets":
		return page.Connect(ctx)
	case page.Ping(ctx):
		x.printf("The page answered the heartbeat.\n")
	default:
		x.printf("No page answered the heartbeat: connect with %%widgets.\n")
	}
	return nil
}

// servedFolder is where, in a Jupyter server's folder, %wasm cells may put files for their programs to fetch.
const servedFolder = "jupyter_files"

// aimAtBrowser serves %wasm. The program travels in the cell's output, so it also
// runs in a saved notebook and in an exported lesson.
func (m *machine) aimAtBrowser(x *execution, cmd cell.Command) error {
	if len(cmd.Args) > 0 {
		return errUsage
	}
	var dir, url string
	if m.config.Served != "" {
		name := fmt.Sprint(os.Getpid())
		dir, url = filepath.Join(m.config.Served, servedFolder, name), path.Join(m.config.ServedURL, servedFolder, name)
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		x.settings.env = append(slices.Clip(x.settings.env), "GONB_WASM_DIR="+dir, "GONB_WASM_URL="+url)
	}
	div := fmt.Sprintf("gonb-wasm-%.8x", sha256.Sum256([]byte(x.req.Name+x.req.Source)))
	const names = "const GonbWasmDir, GonbWasmUrl, GonbWasmDivId = %q, %q, %q"
	constants, err := cell.Parse("%wasm", fmt.Sprintf(names, dir, url, div))
	if err != nil {
		return err
	}
	x.memory = x.memory.With(constants)
	x.elsewhere = &target{
		wasm:  "js",
		start: func(ctx context.Context, built *Built) error { return m.showWasm(ctx, x, built, div) },
	}
	return nil
}

// showWasm displays the element that internal/web/control/wasm.js runs.
func (m *machine) showWasm(ctx context.Context, x *execution, built *Built, div string) error {
	b, err := m.context(ctx, x.settings)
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
	x.out.Display(Display{Data: shown, Metadata: map[string]any{}}, len(html))
	return nil
}
