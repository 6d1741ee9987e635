package assets

import (
	"context"
	"encoding/ascii85"
	"strings"

	"gridbook/internal/host/cache"
)

// pack returns a script that holds another, compressed, and runs it at once.
// It takes ECharts from 1 MB to 0.4.
func (s *Store) pack(ctx context.Context, script string) (string, error) {
	const worthwhile = 16 << 10 // Below this, the inflater takes more room than it saves.
	if len(script) < worthwhile {
		return escape(script), nil
	}
	unpacker, err := s.bundle(ctx, nil, "web/runtime/packed.js")
	if err != nil {
		return "", err
	}
	data, err := cache.Gzip([]byte(script))
	return unpacker.Credits + `{const gridbookPacked = "` + Base85(data) + "\";\n" + unpacker.Script + "}", err
}

// escape rewrites what would end a script element early, or keep it from ending.
// In a script these occur only in strings, comments and regular expressions.
func escape(script string) string {
	return strings.NewReplacer("<!--", `\x3C!--`, "</script", `\x3C/script`).Replace(script)
}

// Base85 returns data as text that needs no escapes in a string in a script
// element. runtime/base85.js decodes it.
func Base85(data []byte) string {
	text := make([]byte, ascii85.MaxEncodedLen(len(data)))
	text = text[:ascii85.Encode(text, data)]
	return strings.NewReplacer("z", "!!!!!", `"`, "v", `\`, "w", "<", "x").Replace(string(text))
}
