package runtime

import "slices"

// Note is a list of what has been attached to a leaf of a Cause, such as log annotations, latest first.
// A Value is the host's own, or the *Bindings of the Noted refs of a fiber that failed with the leaf.
type Note struct {
	Value   Value
	Earlier *Note
}

// Values returns what the list holds, oldest first.
func (n *Note) Values() (values []Value) {
	for ; n != nil; n = n.Earlier {
		values = append(values, n.Value)
	}
	slices.Reverse(values)
	return values
}

// Noting adds notes to those of each leaf.
func (c *Cause) Noting(later *Note) *Cause {
	if later == nil {
		return c
	}
	return c.MapLeaves(func(leaf *Cause) *Cause {
		noted := *leaf
		if leaf.Note == nil {
			noted.Note = later
			return &noted
		}
		for _, value := range later.Values() {
			noted.Note = &Note{value, noted.Note}
		}
		return &noted
	})
}

// Noted adds the values of f's Noted refs to each leaf of a cause that it fails with.
func (f *Fiber) Noted(cause *Cause) *Cause {
	if f.bindings == nil || !f.bindings.noted {
		return cause
	}
	return f.addNote(cause)
}

// addNote leaves the other refs out, since a cause may outlive what they hold.
func (f *Fiber) addNote(cause *Cause) *Cause {
	var noted *Bindings
	for ref, value := range f.bindings.All() {
		if ref.Noted && value != ref.Initial {
			noted = noted.With(0, ref, value)
		}
	}
	if noted == nil {
		return cause
	}
	return cause.Noting(&Note{Value: Of(noted)})
}
