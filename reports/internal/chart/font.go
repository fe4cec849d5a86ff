package chart

import (
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
)

// FontVariable names a font file to use for what the built-in font lacks.
const FontVariable = "SIMRUN_FONT"

// chineseFonts are parts of the file names of fonts with Chinese, best first.
var chineseFonts = []string{
	"notosanscjk-regular", "notosanscjksc-regular", "notosanssc-regular", "sourcehansanssc-regular",
	"sourcehansanscn-regular", "sourcehansans-regular", "wqy-microhei", "wqy-zenhei",
	"hiragino sans gb", "pingfang", "stheiti", "msyh.", "simhei", "simsun", "arial unicode",
	"droidsansfallback", "cjk", "sourcehan", "notosanssc", "uming", "ukai", "unifont",
}

// fallback is the system's font for Chinese, or nil. Nothing is searched until
// a picture needs it.
var fallback = sync.OnceValue(func() *sfnt.Font { return findFont(os.Getenv(FontVariable), fontFolders()) })

func fontFolders() []string {
	folders := []string{"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"}
	if home, err := os.UserHomeDir(); err == nil {
		for _, own := range []string{".fonts", ".local/share/fonts", "Library/Fonts", "AppData/Local/Microsoft/Windows/Fonts"} {
			folders = append(folders, filepath.Join(home, own))
		}
	}
	if windows := os.Getenv("WINDIR"); windows != "" {
		folders = append(folders, filepath.Join(windows, "Fonts"))
	}
	return folders
}

// findFont returns the chosen font or, if none is chosen, the best one with
// Chinese in some folders.
func findFont(chosen string, folders []string) *sfnt.Font {
	if chosen != "" {
		return readFont(chosen)
	}
	ranked := make([][]string, len(chineseFonts))
	for _, folder := range folders {
		// A folder that cannot be read merely offers no fonts.
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
			name := strings.ToLower(filepath.Base(path))
			if rank := slices.IndexFunc(chineseFonts, func(part string) bool { return strings.Contains(name, part) }); rank >= 0 {
				ranked[rank] = append(ranked[rank], path)
			}
			return nil
		})
	}
	for _, path := range slices.Concat(ranked...) {
		if f := readFont(path); f != nil && has(f, '障') {
			return f
		}
	}
	return nil
}

// readFont returns the font in a file, or nil. Of a collection it prefers the
// face for Simplified Chinese.
func readFont(path string) *sfnt.Font {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	collection, err := opentype.ParseCollection(data)
	if err != nil {
		return nil
	}
	var first *sfnt.Font
	for i := range collection.NumFonts() {
		f, err := collection.Font(i)
		if err != nil {
			continue
		}
		if family, _ := f.Name(nil, sfnt.NameIDFamily); strings.HasSuffix(family, " SC") {
			return f
		}
		if first == nil {
			first = f
		}
	}
	if first == nil {
		first, _ = opentype.Parse(realign(data))
	}
	return first
}

// realign copies a file's first font so that each table starts at a multiple of
// four bytes. The format demands that and Go's parser insists, but the common
// WenQuanYi files do not comply. It returns nil if the file is not a font.
func realign(data []byte) []byte {
	const headerSize, entrySize = 12, 16
	within := func(offset, length uint32) []byte {
		if end := uint64(offset) + uint64(length); end <= uint64(len(data)) {
			return data[offset:end]
		}
		return nil
	}
	var start uint32
	if head := within(0, 16); head != nil && string(head[:4]) == "ttcf" {
		start = binary.BigEndian.Uint32(head[12:])
	}
	header := within(start, headerSize)
	if header == nil {
		return nil
	}
	out := slices.Clone(within(start, headerSize+entrySize*uint32(binary.BigEndian.Uint16(header[4:]))))
	for entry, end := headerSize, len(out); entry < end; entry += entrySize {
		table := within(binary.BigEndian.Uint32(out[entry+8:]), binary.BigEndian.Uint32(out[entry+12:]))
		if table == nil || len(out) > 2*len(data) {
			return nil
		}
		binary.BigEndian.PutUint32(out[entry+8:], uint32(len(out)))
		out = append(append(out, table...), make([]byte, -len(table)&3)...)
	}
	return out
}

func has(f *sfnt.Font, r rune) bool {
	glyph, err := f.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}
