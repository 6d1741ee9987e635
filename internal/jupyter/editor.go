package jupyter

import (
	"context"
	"unicode/utf8"

	"gridbook/internal/cell/complete"
)

// A cursorRequest asks about a place in a cell that is being typed.
type cursorRequest struct {
	Code   string `json:"code"`
	Cursor *int   `json:"cursor_pos"` // in code points
}

// offset returns the cursor's place in bytes.
func (c cursorRequest) offset() int {
	points := 0
	for offset := range c.Code {
		if c.Cursor != nil && points >= *c.Cursor {
			return offset
		}
		points++
	}
	return len(c.Code)
}

// editor returns the completer, or nil if there is no session to ask.
func (k *Kernel) editor(ctx context.Context) *complete.Completer {
	if session, err := k.session(ctx); err == nil && k.completer == nil {
		k.completer = complete.New(session)
	}
	return k.completer
}

func (k *Kernel) complete(ctx context.Context, _ request, content cursorRequest) object {
	found := complete.Completion{Start: content.offset(), End: content.offset()}
	if editor := k.editor(ctx); editor != nil {
		found = editor.Complete(ctx, content.Code, content.offset())
	}
	start, end := utf8.RuneCountInString(content.Code[:found.Start]), utf8.RuneCountInString(content.Code[:found.End])
	matches, details := []string{}, []object{}
	for _, c := range found.Candidates {
		matches = append(matches, c.Text)
		detail := object{"start": start, "end": end, "text": c.Text, "type": c.Kind, "signature": c.Detail}
		details = append(details, detail)
	}
	return object{
		"status": "ok", "matches": matches, "cursor_start": start, "cursor_end": end,
		"metadata": object{"_jupyter_types_experimental": details},
	}
}

func (k *Kernel) inspect(ctx context.Context, _ request, content cursorRequest) object {
	data := object{}
	if editor := k.editor(ctx); editor != nil {
		if doc, ok := editor.Inspect(ctx, content.Code, content.offset()); ok {
			data = object{"text/plain": doc.Text(), "text/markdown": doc.Markdown()}
		}
	}
	return object{"status": "ok", "found": len(data) > 0, "data": data, "metadata": object{}}
}

func isComplete(_ context.Context, _ request, content cursorRequest) object {
	status, indent := complete.Check(content.Code)
	if status == complete.Unfinished {
		return object{"status": status, "indent": indent}
	}
	return object{"status": status}
}
