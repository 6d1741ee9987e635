package assets

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

// Where a module comes from. esbuild calls these namespaces. None is the disk as
// esbuild sees it, so no path, node_modules or tsconfig.json of the machine has
// a say in the result.
const (
	fromWeb       = "web"       // a file of ours
	fromPackage   = "npm"       // NAME/FILE of a pinned package
	fromGenerated = "generated" // a module that has no file
	fromWorker    = "worker"    // a file of ours, bundled on its own, as a string
)

// A linker tells esbuild what each import means.
type linker struct {
	store     *Store
	generated map[string]string

	mu      sync.Mutex
	credits map[string]bool
}

// link bundles modules with esbuild.
func link(ctx context.Context, s *Store, generated map[string]string, entries []string) (bundle, error) {
	l := &linker{store: s, generated: generated, credits: map[string]bool{}}
	script, err := l.build(ctx, entries...)
	return bundle{script, strings.Join(slices.Sorted(maps.Keys(l.credits)), "")}, err
}

func (l *linker) build(ctx context.Context, entries ...string) (string, error) {
	var imports strings.Builder
	for _, entry := range entries {
		fmt.Fprintf(&imports, "import %q;\n", "./"+entry)
	}
	result := api.Build(api.BuildOptions{
		Stdin:             &api.StdinOptions{Contents: imports.String()},
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2022,
		Banner:            map[string]string{"js": `(()=>{"use strict";`}, // as modules are
		Footer:            map[string]string{"js": "})();"},
		MinifyWhitespace:  true,
		MinifySyntax:      true,
		MinifyIdentifiers: true,
		Plugins: []api.Plugin{{Name: "gridbook", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: "."}, l.resolve)
			build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
				return l.load(ctx, args)
			})
		}}},
	})
	if len(result.Errors) > 0 {
		return "", buildError(result.Errors[0])
	}
	return string(result.OutputFiles[0].Contents), nil
}

func buildError(m api.Message) error {
	if err, ok := m.Detail.(error); ok {
		if _, failed := errors.AsType[*downloadError](err); failed || errors.Is(err, context.Canceled) {
			return err
		}
	}
	if m.Location == nil {
		return fmt.Errorf("bundling the browser runtime: %s", m.Text)
	}
	return fmt.Errorf("bundling the browser runtime: %s:%d: %s", m.Location.File, m.Location.Line, m.Text)
}

func (l *linker) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	if _, ok := l.generated[args.Path]; ok {
		return api.OnResolveResult{Namespace: fromGenerated, Path: args.Path}, nil
	}
	if pkg := findPackage(args.Path); pkg != nil && pkg.Module != "" {
		return api.OnResolveResult{Namespace: fromPackage, Path: path.Join(pkg.Name, pkg.Module), PluginData: pkg}, nil
	}
	if !strings.HasPrefix(args.Path, ".") {
		return api.OnResolveResult{}, fmt.Errorf("%s is not a module in packages.json", args.Path)
	}
	target := path.Join(path.Dir(args.Importer), args.Path)
	if args.Namespace == fromPackage {
		return api.OnResolveResult{Namespace: fromPackage, Path: target, PluginData: args.PluginData}, nil
	}
	if worker, ok := strings.CutSuffix(target, "?worker"); ok {
		return api.OnResolveResult{Namespace: fromWorker, Path: worker}, nil
	}
	return api.OnResolveResult{Namespace: fromWeb, Path: target}, nil
}

func (l *linker) load(ctx context.Context, args api.OnLoadArgs) (api.OnLoadResult, error) {
	var source string
	var err error
	loader := api.LoaderJS
	switch args.Namespace {
	case fromGenerated:
		source = l.generated[args.Path]
	case fromPackage:
		source, err = l.thirdParty(ctx, args.PluginData.(*npmPackage), args.Path)
	case fromWorker:
		loader = api.LoaderText
		source, err = l.build(ctx, args.Path)
	default:
		var data []byte
		data, err = fs.ReadFile(l.store.web(), args.Path)
		source = string(data)
	}
	return api.OnLoadResult{Contents: &source, Loader: loader, PluginData: args.PluginData}, err
}

// thirdParty returns the module NAME/FILE of a package, and notes its credit.
func (l *linker) thirdParty(ctx context.Context, pkg *npmPackage, name string) (string, error) {
	files, err := l.store.files(ctx, pkg)
	if err != nil {
		return "", err
	}
	data, ok := files[strings.TrimPrefix(name, pkg.Name+"/")]
	if !ok {
		return "", fmt.Errorf("%s is not pinned in packages.json", name)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.credits[pkg.credit()] = true
	return string(data), nil
}
