package engine

// Wait returns once all that the session does in the background has ended.
func (s *Session) Wait() { s.busy.Wait() }

// Store returns where the session keeps its values.
func (s *Session) Store() Store { return s.host.Store }
