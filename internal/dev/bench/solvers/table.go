package main

import (
	"fmt"
	"strings"
	"time"
)

// table prints a heading, a line on the method, and the head of a table. Rows follow with [row].
func table(heading, method string, columns ...string) {
	fmt.Printf("\n### %s\n\n%s\n\n", heading, method)
	row(columns...)
	fmt.Println("| --- |" + strings.Repeat(" ---: |", len(columns)-1))
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func milliseconds(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.0f ms", d.Seconds()*1000)
}

func megabytes(n int64) string {
	if n == 0 {
		return "unknown"
	}
	return fmt.Sprintf("%.0f MB", float64(n)/1e6)
}
