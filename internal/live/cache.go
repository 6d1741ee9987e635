package live

import (
	"bytes"
	"context"
	"encoding/gob"

	"gridbook/internal/host/cache"
)

// cached returns the parts that build makes, from the cache if they are there.
func cached(ctx context.Context, kind, key string, build func() ([]Part, error)) (parts []Part, err error) {
	data, err := cache.Built(ctx, kind, key, func() ([]byte, error) {
		built, err := build()
		if err != nil {
			return nil, err
		}
		var b bytes.Buffer
		err = gob.NewEncoder(&b).Encode(built)
		return b.Bytes(), err
	})
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&parts)
	}
	return parts, err
}
