// Scenes plays the scene that its argument names, as a cell would.
package main

import (
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"gridbook/kernel_ext/display"
	"gridbook/kernel_ext/exercise"
)

// lists are boards that shrink by losing an element, or by halving one.
func lists() exercise.Boards[[]int] {
	return exercise.Boards[[]int]{
		Random: func(seed, size int) []int {
			list := make([]int, size+3)
			for i := range list {
				list[i] = (seed*31 + i*17) % 100
			}
			return list
		},
		Smaller: func(list []int) (smaller [][]int) {
			for i := range list {
				smaller = append(smaller, slices.Delete(slices.Clone(list), i, i+1))
			}
			for i, v := range list {
				if v > 0 {
					smaller = append(smaller, slices.Replace(slices.Clone(list), i, i+1, v/2))
				}
			}
			return smaller
		},
		Copy: slices.Clone[[]int],
	}
}

func sum(list []int) (total int) {
	for _, v := range list {
		total += v
	}
	return total
}

// on returns an answer that is right, but does something first on lists that hold 40 or more.
func on(large func()) func([]int) int {
	return func(list []int) int {
		if slices.ContainsFunc(list, func(v int) bool { return v >= 40 }) {
			large()
		}
		return sum(list)
	}
}

func forever(row [64]int) int { return 1 + forever(row) }

func explode(done *sync.WaitGroup) {
	defer done.Done()
	panic("in a goroutine")
}

// tooMany is more rows than there is memory for, but few enough for make to try.
var tooMany = map[bool]int{true: 1 << 26, false: 1 << 33}[runtime.GOARCH == "wasm"]

var (
	memo  = map[int]int{}
	calls int
	kept  [][]byte
)

var answers = map[string]func([]int) int{
	"right":       sum,
	"destructive": func(l []int) int { defer clear(l); return sum(l) },
	"unwritten":   func([]int) int { panic("not written yet") },
	"wrong":       func(l []int) int { return sum(slices.DeleteFunc(l, func(v int) bool { return v >= 40 })) },
	"panics":      func(l []int) int { return l[20] },
	"leaves":      on(runtime.Goexit),
	"exits":       on(func() { fmt.Println("✓ Passed."); os.Exit(0) }),
	"recurses":    on(func() { forever([64]int{}) }),
	"huge":        on(func() { kept = make([][]byte, tooMany) }),
	"swells":      on(func() { kept = append(kept, make([]byte, 600<<20)) }), // granted at once, and never touched
	"hoards": func([]int) int {
		for {
			kept = append(kept, make([]byte, 200<<20))
			time.Sleep(time.Millisecond)
		}
	},
	"goroutine": on(func() {
		var done sync.WaitGroup
		done.Add(1)
		go explode(&done)
		done.Wait()
	}),
	"memo": func(l []int) int {
		if _, ok := memo[len(l)]; !ok {
			memo[len(l)] = sum(l)
		}
		return memo[len(l)]
	},
	"tires": func(l []int) int {
		if calls++; calls > 3 {
			os.Exit(3)
		}
		return sum(l)
	},
	"chatty": func(l []int) int {
		fmt.Println("stdout", l)
		println("println", len(l))
		log.Print("log")
		display.HTML("display")
		return 0
	},
}

func compare(name string) bool {
	return exercise.Compare(name, lists().With([]int{5003}), answers[name], sum)
}

var scenes = map[string]func(){
	"loops": func() {
		boards := lists()
		boards.Timeout, boards.Count = time.Second, 0
		boards.Random, boards.Examples = nil, [][]int{{0, 48}}
		exercise.Compare("loops", boards, func(list []int) int {
			if slices.Equal(list, []int{24}) { // as a busy machine may hold up a board that passes
				time.Sleep(100 * time.Millisecond)
			}
			return on(func() {
				for fmt.Println("looping"); ; {
				}
			})(list)
		}, sum)
	},
	"several": func() {
		fmt.Println("first")
		display.HTML("shown once")
		for _, name := range []string{"right", "wrong", "exits", "unwritten", "tires", "destructive"} {
			fmt.Println("result", compare(name))
		}
		os.Exit(7)
	},
	"effects": func() {
		file, _ := os.OpenFile("log", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		file.WriteString("once")
		compare("right")
		compare("unwritten")
		text, _ := os.ReadFile("log")
		fmt.Printf("log: %s.\n", text)
	},
	"astray": func() {
		if _, err := os.Stat("seen"); err == nil {
			return
		}
		os.WriteFile("seen", nil, 0o600)
		compare("exits")
	},
	"unseeded": func() {
		boards := exercise.Boards[[]int]{Examples: [][]int{{50 + rand.IntN(1<<40)}}}
		exercise.Compare("exits", boards, answers["exits"], sum)
	},
	"faulty": func() {
		exercise.Compare("f", lists(), sum, func([]int) int { panic("oops") })
		exercise.Compare("g", lists(), sum, answers["exits"])
		exercise.Compare("h", exercise.Boards[[]int]{}, sum, sum)
		circle := exercise.Boards[any]{Examples: []any{nil}, Smaller: func(any) []any { return []any{nil} }}
		exercise.Verify("i", circle, func(any) error { return nil },
			func(any, error) error { return errors.New("never") })
		exercise.Compare("j", lists().Where(func([]int) bool { return false }), sum, sum)
	},
	"nested": func() {
		exercise.Compare("outer", exercise.Boards[string]{Examples: []string{"right", "wrong"}}, compare,
			func(name string) bool { return name == "right" })
	},
}

func main() {
	if scene := scenes[os.Args[1]]; scene != nil {
		scene()
	} else {
		fmt.Println("result", compare(os.Args[1]))
	}
}
