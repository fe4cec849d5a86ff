package chart

import (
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
	return first
}

func has(f *sfnt.Font, r rune) bool {
	glyph, err := f.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}
