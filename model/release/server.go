package release

// Server is how one release of the broker and the name server behaves.
type Server struct {
	Name string
	// Version is the MQVersion ordinal that the server's replies carry.
	Version int16
}

// FindServer returns the server release of that name, or nil. Servers are
// released together with the Java client.
func FindServer(name string) *Server {
	if c := FindClient(name); c != nil && !c.Go {
		return &Server{Name: c.Name, Version: c.Version}
	}
	return nil
}
