// Go's functions, methods and types. The input and the rows are described in ../definitions.ts.
package main

import (
	"bufio"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
)

func main() {
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, paths.Text(), nil, 0)
		if err != nil {
			log.Fatal(err)
		}
		lineAt := func(at token.Pos) int { return positions.PositionFor(at, false).Line }
		ast.Inspect(file, func(node ast.Node) bool {
			var name *ast.Ident
			switch definition := node.(type) {
			case *ast.FuncDecl:
				name = definition.Name
			case *ast.TypeSpec:
				name = definition.Name
			default:
				return true
			}
			fmt.Printf("%s\t%s\t%d\t%d\n", paths.Text(), name.Name, lineAt(node.Pos()), lineAt(node.End()))
			return true
		})
	}
}
