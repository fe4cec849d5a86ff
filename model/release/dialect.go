package release

// Dialect is how a release, client or server, writes its frames. It goes by the
// MQVersion ordinal, because that is all that a frame says about its sender.
type Dialect struct {
	// MisspellsSysFlag: a route has topicSynFlag for topicSysFlag.
	MisspellsSysFlag bool
	// StandardJSON: a client reads quoted broker ids in a route, and a name
	// server quotes them for such a client.
	StandardJSON bool
	// ActingMasters: a route says whether a slave may act as master.
	ActingMasters bool
	// MirrorsEncoding: a reply's header is encoded as its request's was.
	MirrorsEncoding bool
	// NamesCompression: sysFlag says which algorithm compressed the body.
	NamesCompression bool
	// TrimsProperties: no separator follows a message's last property.
	TrimsProperties bool
	// EchoesKey: a broker repeats a send's unique key as transactionId.
	EchoesKey bool
}

// DialectOf returns the dialect of the release with that MQVersion ordinal.
func DialectOf(version int32) Dialect {
	const v490, v491, v494, v500, v520 = 393, 395, 401, 413, 453
	return Dialect{
		MisspellsSysFlag: version < v490,
		StandardJSON:     version >= v494,
		ActingMasters:    version >= v500,
		MirrorsEncoding:  version >= v494 && version < v500,
		NamesCompression: version >= v494,
		TrimsProperties:  version >= v491 && version < v520,
		EchoesKey:        version >= v500,
	}
}
