package cell

import (
	"slices"
	"strings"
)

// settings lists the functions of the standard library that change something for the rest of a
// process, where package kept cannot see it.
var settings = []string{
	"log.SetFlags", "log.SetOutput", "log.SetPrefix", "log/slog.SetDefault", "log/slog.SetLogLoggerLevel",
	"net/http.Handle", "net/http.HandleFunc", "os/signal.Ignore", "os/signal.Notify",
	"encoding/gob.Register", "encoding/gob.RegisterName", "image.RegisterFormat", "runtime.GOMAXPROCS",
	"runtime/debug.SetGCPercent", "runtime/debug.SetMaxStack", "runtime/debug.SetMemoryLimit",
}

// These list the functions whose traces package kept can find when a program ends.
var (
	timers      = []string{"time.AfterFunc", "time.NewTimer"}
	environment = []string{"os.Setenv", "os.Unsetenv", "os.Clearenv", "os.Chdir"}
)

// addProcess adds what the cell's statements may do that ends with their process.
func (s *scope) addProcess(v *Values, reached []*decl) {
	v.watches = v.saves() // which has package kept linked anyway
	for _, d := range reached {
		v.watches = v.watches || d.spawns
		imports := s.importsOf(d)
		for _, u := range d.uses {
			i := slices.IndexFunc(imports, func(imp Import) bool { return imp.Name == u.name })
			if i < 0 || s.meant(d, u) != nil {
				continue
			}
			member := strings.Join([]string{imports[i].Path, u.selector}, ".")
			switch written := u.name + "." + u.selector; {
			case slices.Contains(environment, member):
				v.watches = true
			case slices.Contains(timers, member) && u.called:
				v.watches = true
				v.wrap(d, u.offset, u.end, keptName+".Timer(")
			case (u.assigned || slices.Contains(settings, member)) && !slices.Contains(v.Settings, written):
				v.Settings = append(v.Settings, written)
			}
		}
	}
}
