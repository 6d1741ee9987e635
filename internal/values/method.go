package values

import (
	"path"
	"reflect"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// A boundMethod is how Go lays out a method value whose receiver is a pointer, such as
// chart.Validate. It is the one closure whose contents can be told from outside.
type boundMethod struct {
	code     uintptr
	receiver unsafe.Pointer
}

// A method is what the code of a boundMethod stands for, or that of a package's function.
type method struct {
	key      string       // an expression that binds it to nil, as a [Group] would spell it
	receiver reflect.Type // what the receiver points to; nil for a function
}

// eachSlot visits the receiver in a closure of the method, if it has one.
func (m *method) eachSlot(closure unsafe.Pointer, visit func(s *slot, at unsafe.Pointer)) {
	if m.receiver != nil {
		each(reflect.PointerTo(m.receiver), unsafe.Pointer(&(*boundMethod)(closure).receiver), 1, visit)
	}
}

// methodAt returns the method of a closure, or nil if it is nothing that a cell could write.
func (p *Program) methodAt(closure unsafe.Pointer) *method {
	code := *(*uintptr)(closure)
	m, known := p.methods[code]
	if !known {
		m = p.findMethod(symbolAt(code))
		p.methods[code] = m
	}
	return m
}

// symbolAt returns the name of the function that begins at some code. In WebAssembly,
// [runtime.FuncForPC] may name another that is inlined at its start.
func symbolAt(code uintptr) string {
	for pc := code + 1; ; pc++ {
		switch frame, _ := runtime.CallersFrames([]uintptr{pc}).Next(); {
		case frame.Entry != code:
			return ""
		case frame.Func != nil:
			return frame.Function
		}
	}
}

// findMethod reads the name that the compiler gives to the code of a method value: "PATH.(*TYPE).NAME-fm".
//
// It also takes "PATH.NAME": a package may put a function of its own in a value, as bufio.NewScanner does.
func (p *Program) findMethod(symbol string) *method {
	internal := strings.Contains("/"+symbol, "/internal/") || strings.Contains("/"+symbol, "/internal.")
	_, function, _ := strings.Cut(path.Base(symbol), ".")
	if isExported(function) && !strings.Contains(function, ".") && !strings.Contains(symbol, "[") && !internal {
		return &method{key: p.types.qualified("", symbol)}
	}
	symbol, isValue := strings.CutSuffix(symbol, "-fm")
	pkg, rest, _ := strings.Cut(symbol, ".(*")
	typeName, name, byPointer := strings.Cut(rest, ").")
	public := isExported(typeName) && isExported(name) && !internal
	if !isValue || !byPointer || !public && pkg != "main" && pkg != p.types.home {
		return nil
	}
	// The type's text has the package's name, which is its path's last element, or the one before a version.
	for _, pkgName := range []string{path.Base(pkg), path.Base(path.Dir(pkg))} {
		var found []reflect.Type
		for _, t := range linkedTypes(pkgName + "." + typeName) {
			if t.PkgPath() == pkg {
				found = append(found, t)
			}
		}
		if len(found) == 1 { // a type that is local to a function may have the same name
			return &method{"(*" + p.types.spell(found[0]) + ")(nil)." + name, found[0]}
		}
	}
	return nil
}

func isExported(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}
