package page

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/net/html"

	"gridbook/internal/notebook"
)

// Name returns the name of the page for a notebook's file.
func Name(file string) string {
	name := notebook.Stem(filepath.Base(file))
	if strings.EqualFold(name, "index") {
		return IndexName
	}
	return name + ".html"
}

// A Catalogue holds the notebooks of a site: by page name, the folder of each.
type Catalogue map[string]string

// Add lists a notebook, by the path that it was read from.
func (c Catalogue) Add(file string) { c[Name(file)] = folderOf(file) }

// folderOf returns the folder of a file, spelled one way however the path is.
func folderOf(file string) string {
	dir := filepath.Dir(file)
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return dir
}

// relink leads a link to a notebook to its page, and makes a link to another file
// in the notebook's folder a download of it.
func (r *renderer) relink(a *html.Node) {
	name, fragment, local := splitLocal(attr(a, "href"))
	switch ext := strings.ToLower(path.Ext(name)); {
	case !local, name == "", path.IsAbs(name):
	case ext == ".html", ext == ".htm":
		if _, listed := r.Notebooks[path.Clean(name)]; !listed && path.Clean(name) != IndexName {
			r.warnf("the link to %s leads to a page that is not part of this export", name)
		}
	case notebook.HasExtension(name) && r.hasPage(name):
		setAttr(a, "href", relativeURL(Name(name))+fragment)
	case ext == ".ipynb":
		r.linkOutside(a, name, fragment)
	default:
		r.embedLinked(a, name)
	}
}

// hasPage reports whether the site has the notebook at a path from the current one.
func (r *renderer) hasPage(name string) bool {
	folder, listed := r.Notebooks[Name(name)]
	return listed && folder == folderOf(filepath.Join(filepath.Dir(r.nb.Name), filepath.FromSlash(name)))
}

// linkOutside leads a link to where a notebook's page will be if its own folder is
// exported likewise, and never to another notebook of the same name.
func (r *renderer) linkOutside(a *html.Node, name, fragment string) {
	target := path.Join(path.Dir(name), Name(name))
	if _, taken := r.Notebooks[target]; taken {
		r.warnf("the link to %s is left out: it is not part of this export, and %s is another notebook", name, target)
		removeAttr(a, "href")
		return
	}
	r.warnf("the link to %s leads to %s, which is not part of this export", name, target)
	setAttr(a, "href", relativeURL(target)+fragment)
}

func relativeURL(name string) string { return (&url.URL{Path: name}).String() }

// splitLocal returns the file that an address names, and its fragment with the #.
// It is laxer than url.Parse, since people write a file's name as it is.
func splitLocal(address string) (name, fragment string, local bool) {
	if i := strings.IndexAny(address, ":/#?"); i >= 0 && address[i] == ':' || strings.HasPrefix(address, "//") {
		return "", "", false
	}
	if i := strings.Index(address, "#"); i >= 0 {
		address, fragment = address[:i], address[i:]
	}
	address, _, _ = strings.Cut(address, "?")
	return strings.ReplaceAll(unescape(address), `\`, "/"), fragment, true
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}
