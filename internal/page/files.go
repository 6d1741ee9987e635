package page

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

const (
	maxFileSize  = 20 << 20  // of a file that is copied into a page
	maxFilesSize = 256 << 20 // of all those in one page, in base 64
	minShared    = 4 << 10   // a shorter data URL is repeated, and so works without scripts
)

// embeddedFiles are the data URLs of a page's files. Each is made once.
type embeddedFiles struct {
	urls map[fileUse]string
	size int
}

// A fileUse is a file, and what it is wanted as.
type fileUse struct {
	name string
	as   string // "media", "download", or the number of the cell that it is attached to
}

// embed returns the data URL for a use of a file, and calls load for it the first time.
func (r *renderer) embed(use fileUse, load func() (string, error)) (string, error) {
	if address, ok := r.embedded.urls[use]; ok || r.err != nil {
		return address, nil
	}
	address, err := load()
	if err != nil {
		return "", err
	}
	if r.embedded.size += len(address); r.embedded.size > maxFilesSize {
		r.refuse(1, "with %s, the page's files pass %d MB: put some on the web, or split the lesson",
			use.name, maxFilesSize>>20)
	}
	if r.embedded.urls == nil {
		r.embedded.urls = map[fileUse]string{}
	}
	r.embedded.urls[use] = address
	return address, nil
}

// embedFiles makes the markup under root independent of the notebook's folder.
func (r *renderer) embedFiles(root *html.Node) {
	for _, n := range find(root, "img", "audio", "video", "source", "a", "script", "link", "iframe") {
		switch n.Data {
		case "a":
			r.relink(n)
		case "script", "link", "iframe":
			if address := cmp.Or(attr(n, "src"), attr(n, "href")); address != "" && !isDataURL(address) {
				r.warnf("an output loads %s, which is not in the page", address)
			}
		default:
			if is(n, "img") && !hasAttr(n, "alt") {
				setAttr(n, "alt", "")
			}
			r.embedMedia(n, "poster")
			r.embedMedia(n, "src")
		}
	}
}

// embedMedia embeds the picture, sound or film that an attribute names.
func (r *renderer) embedMedia(n *html.Node, attribute string) {
	address := attr(n, attribute)
	if address == "" || isDataURL(address) {
		return
	}
	var embedded string
	var err error
	if name, attached := strings.CutPrefix(address, "attachment:"); attached {
		use := fileUse{name, strconv.Itoa(r.cell.Number)}
		embedded, err = r.embed(use, func() (string, error) { return r.attachmentURL(name) })
	} else if name, _, local := splitLocal(address); local {
		embedded, err = r.embed(fileUse{path.Clean(name), "media"}, func() (string, error) { return r.mediaURL(name) })
	} else {
		r.warnf("%s needs a network: save it beside the notebook to have it in the page", address)
		return
	}
	if err == nil {
		setAttr(n, attribute, embedded)
		return
	}
	r.warnf("cannot show %s: %v", unescape(address), err)
	removeAttr(n, attribute)
	if attribute == "src" {
		replace(n, add(element("span", "class", "missing"), textNode(cmp.Or(attr(n, "alt"), unescape(address)))))
	}
}

func (r *renderer) attachmentURL(name string) (string, error) {
	for _, spelling := range []string{name, unescape(name)} {
		if _, address := imageURL(r.cell.Attachments[spelling]); address != "" {
			return address, nil
		}
	}
	return "", errors.New("the cell has no such attachment")
}

// mediaURL returns a picture, sound or film as a data URL. It refuses any other
// file, so that a notebook cannot get it published by calling it a picture.
func (r *renderer) mediaURL(name string) (string, error) {
	if name = filepath.FromSlash(name); !filepath.IsAbs(name) {
		name = filepath.Join(r.Dir, name)
	}
	data, err := readSmall(os.DirFS(filepath.Dir(name)), filepath.Base(name))
	if err != nil {
		return "", err
	}
	mime := sniff(data)
	switch kind, _, _ := strings.Cut(mime, "/"); {
	case kind == "image", kind == "audio", kind == "video", mime == "application/ogg":
	case kind == "text" && strings.EqualFold(filepath.Ext(name), ".svg"):
		mime = "image/svg+xml"
	case len(data) > 12 && string(data[4:12]) == "ftypavif":
		mime = "image/avif"
	default:
		return "", errors.New("it is not a picture, a sound or a film that browsers know")
	}
	return dataURL(mime, data), nil
}

// embedLinked makes a link a download of a file in the notebook's folder.
func (r *renderer) embedLinked(a *html.Node, name string) {
	file := path.Clean(name)
	address, err := r.embed(fileUse{file, "download"}, func() (string, error) {
		folder, err := os.OpenRoot(r.Dir)
		if err != nil {
			return "", err
		}
		defer folder.Close()
		data, err := readSmall(folder.FS(), file)
		return dataURL("application/octet-stream", data), err
	})
	if err != nil {
		r.warnf("the link to %s will not work from the page: %v", name, err)
		return
	}
	setAttr(a, "href", address)
	setAttr(a, "download", path.Base(file))
}

// shareRepeatedFiles leaves each large data URL in the page once. The element that
// keeps it has a number in data-file, and the others that number in data-same-file,
// from which web/files.js gives it back to them.
func shareRepeatedFiles(body *html.Node) {
	type holder struct{ address, number string }
	bySize := map[int][]holder{} // so that megabytes are not hashed again for each use
	count := 0
	for _, n := range find(body, "a", "img", "audio", "video", "source") {
		attribute := "src"
		if is(n, "a") {
			attribute = "href"
		}
		address := attr(n, attribute)
		if len(address) < minShared || !isDataURL(address) {
			continue
		}
		holders := bySize[len(address)]
		if i := slices.IndexFunc(holders, func(h holder) bool { return h.address == address }); i >= 0 {
			removeAttr(n, attribute)
			setAttr(n, "data-same-file", holders[i].number)
			continue
		}
		count++
		setAttr(n, "data-file", strconv.Itoa(count))
		bySize[len(address)] = append(holders, holder{address, strconv.Itoa(count)})
	}
}

func readSmall(folder fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(folder, name)
	switch {
	case !fs.ValidPath(name):
		return nil, errors.New("it is outside the notebook's folder")
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such file")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("it is larger than %d MB", maxFileSize>>20)
	}
	return fs.ReadFile(folder, name)
}

func dataURL(mime string, data []byte) string {
	return "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString(data)
}

func isDataURL(address string) bool { return strings.HasPrefix(address, "data:") }
