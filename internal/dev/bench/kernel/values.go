package main

import (
	"context"
	"fmt"
)

const (
	// The same work on the same slice, as a kept value and as the bytes of a file. Both read it and write it back.
	makeValue = "numbers := make([]int, 10_000_000)\nfor i := range numbers { numbers[i] = i }"
	useValue  = "numbers[0]++\nfmt.Println(\"last\", numbers[len(numbers)-1])"

	makeFile = `%%
data := unsafe.Slice((*byte)(unsafe.Pointer(&numbers[0])), 8*len(numbers))
os.WriteFile(filepath.Join(os.Getenv("GONB_TMP_DIR"), "numbers"), data, 0o600)`
	useFile = `%%
path := filepath.Join(os.Getenv("GONB_TMP_DIR"), "numbers")
data, _ := os.ReadFile(path)
read := unsafe.Slice((*int)(unsafe.Pointer(&data[0])), len(data)/8)
read[0]++
os.WriteFile(path, data, 0o600)
fmt.Println("last", read[len(read)-1])`
)

// timeValues times a cell that changes a large kept value, beside one that reads and writes its bytes itself.
func (b bench) timeValues(ctx context.Context, runs int) error {
	trials := []trial{{Code: makeValue}, {Code: makeFile}}
	for range warmUps + runs {
		const last = "last 9999999"
		trials = append(trials, trial{Code: useFile, Shows: last}, trial{Code: useValue, Shows: last})
	}
	times, err := b.timeCells(ctx, trials, "ours")
	if err != nil {
		return err
	}
	var pairs [][]float64
	for i := 2 + 2*warmUps; i < len(times); i += 2 {
		pairs = append(pairs, []float64{times[i][0], times[i+1][0]})
	}
	plain, kept := median(pairs, 0), median(pairs, 1)
	fmt.Printf("| value, median of %d | reading and writing its bytes | kept | ratio |\n", runs)
	fmt.Printf("| --- | ---: | ---: | ---: |\n| a slice of ten million ints | %.1f ms | %.1f ms | %.2f |\n\n",
		plain*1000, kept*1000, kept/plain)
	return nil
}
