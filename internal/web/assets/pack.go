package assets

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/ascii85"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strings"

	"gridbook/internal/host/cache"
)

// pack returns a script that holds another, compressed, and runs it at once.
// It takes ECharts from 1 MB to 0.4.
func pack(web fs.FS, script string) (string, error) {
	key := fmt.Sprintf("%x", sha256.Sum256([]byte("deflate "+runtime.Version()+script)))
	data, ok := cache.Note(key)
	if !ok {
		var b bytes.Buffer
		zip, _ := flate.NewWriter(&b, flate.DefaultCompression) // The level is valid.
		_, err := zip.Write([]byte(script))
		if err := errors.Join(err, zip.Close()); err != nil {
			return "", err
		}
		data = b.Bytes()
		_ = cache.PutNote(key, data) // Without the note, the next export is only slower.
	}
	module := fmt.Sprintf("export const script = \"%s\";\nexport const size = %d;\n", base85(data), len(script))
	return link(web, map[string]string{"runtime/script.js": module}, "runtime/packed.js")
}

// base85 returns data as text that needs no escapes in a string in a script
// element. runtime/unpack.js decodes it.
func base85(data []byte) string {
	text := make([]byte, ascii85.MaxEncodedLen(len(data)))
	text = text[:ascii85.Encode(text, data)]
	return strings.NewReplacer("z", "!!!!!", `"`, "v", `\`, "w", "<", "x").Replace(string(text))
}
