package format

import (
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// Table is rows of plain text, which each output escapes in its own way.
type Table struct {
	Header []string
	Rows   [][]string
	// Labels is the number of leading columns that hold words, and so align
	// left. The rest hold figures.
	Labels int
}

// Terminal draws the table with a rule under its header, and a final newline.
func (t Table) Terminal() string {
	style := table.StyleLight
	style.Format.Header = text.FormatDefault
	style.Options = table.Options{SeparateHeader: true}
	// Box-drawing characters are of ambiguous width in Chinese terminals.
	style.Box.MiddleHorizontal = "-"
	w := table.NewWriter()
	w.SetStyle(style)
	w.SuppressTrailingSpaces()
	var columns []table.ColumnConfig
	for i := t.Labels; i < len(t.Header); i++ {
		columns = append(columns, table.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
	}
	w.SetColumnConfigs(columns)
	w.AppendHeader(plainRow(t.Header))
	for _, row := range t.Rows {
		w.AppendRow(plainRow(row))
	}
	return w.Render() + "\n"
}

func plainRow(cells []string) table.Row {
	row := make(table.Row, len(cells))
	for i, cell := range cells {
		row[i] = Plain(cell)
	}
	return row
}

// Markdown writes the table as GitHub reads it.
func (t Table) Markdown() string {
	var out strings.Builder
	line := func(cells []string) {
		for _, cell := range cells {
			out.WriteString("| " + Markdown(cell) + " ")
		}
		out.WriteString("|\n")
	}
	line(t.Header)
	labels := min(t.Labels, len(t.Header))
	out.WriteString(strings.Repeat("|---", labels) + strings.Repeat("|--:", len(t.Header)-labels) + "|\n")
	for _, row := range t.Rows {
		line(row)
	}
	return out.String()
}
