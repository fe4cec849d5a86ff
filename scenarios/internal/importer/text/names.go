package text

import (
	"regexp"
	"unicode/utf8"
)

// A count in this pattern would take megabytes to compile, as every command starts.
var brokerName = regexp.MustCompile(`^[\pL\d_.%|@-]+$`)

// IsBrokerName reports whether a broker could have that name.
func IsBrokerName(name string) bool {
	return utf8.RuneCountInString(name) <= 127 && brokerName.MatchString(name)
}
