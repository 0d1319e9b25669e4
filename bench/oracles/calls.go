// Where go/types says each Go call leads. The input and the rows are described in ../calls.ts.
package main

import (
	"bufio"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
)

var positions = token.NewFileSet()

// loader reads the tree's own packages from the tree, so that positions point into it and not at an installed copy.
type loader struct {
	folders  map[string]string
	files    map[string][]*ast.File
	packages map[string]*types.Package
	others   types.Importer
}

func (l *loader) Import(path string) (*types.Package, error) {
	folder, isOwn := l.folders[path]
	if !isOwn {
		return l.others.Import(path)
	}
	if l.packages[path] == nil {
		var regular []*ast.File
		for _, file := range l.files[folder] {
			if !strings.HasSuffix(positions.File(file.Pos()).Name(), "_test.go") {
				regular = append(regular, file)
			}
		}
		l.packages[path] = l.check(path, regular, nil)
	}
	return l.packages[path], nil
}

// check goes on after errors, since a missing dependency only leaves some calls unjudged.
func (l *loader) check(path string, files []*ast.File, info *types.Info) *types.Package {
	config := types.Config{Importer: l, Error: func(error) {}, FakeImportC: true}
	checked, _ := config.Check(path, positions, files, info)
	return checked
}

func importPath(folder string) string {
	manifest, err := os.ReadFile(filepath.Join(folder, "go.mod"))
	if err != nil && folder != filepath.Dir(folder) {
		return strings.TrimPrefix(importPath(filepath.Dir(folder))+"/"+filepath.Base(folder), "std/")
	}
	_, rest, _ := strings.Cut(string(manifest), "module ")
	module, _, _ := strings.Cut(rest, "\n")
	return module
}

func printCalls(file *ast.File, info *types.Info) {
	ast.Inspect(file, func(node ast.Node) bool {
		call, isCall := node.(*ast.CallExpr)
		if !isCall {
			return true
		}
		name, _ := call.Fun.(*ast.Ident)
		if selector, isSelector := call.Fun.(*ast.SelectorExpr); isSelector {
			name = selector.Sel
		}
		if function, isFunction := info.Uses[name].(*types.Func); isFunction {
			from, to := positions.Position(name.Pos()), positions.Position(function.Pos())
			fmt.Printf("%s\t%d\t%s\t%s\t%d\n", from.Filename, from.Line, name.Name, to.Filename, to.Line)
		}
		return true
	})
}

func main() {
	build.Default.CgoEnabled = false
	others := importer.ForCompiler(positions, "source", nil)
	tree := &loader{map[string]string{}, map[string][]*ast.File{}, map[string]*types.Package{}, others}
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		folder := filepath.Dir(input.Text())
		isBuilt, _ := build.Default.MatchFile(folder, filepath.Base(input.Text()))
		if file, err := parser.ParseFile(positions, input.Text(), nil, 0); isBuilt && err == nil {
			tree.files[folder] = append(tree.files[folder], file)
			tree.folders[importPath(folder)] = folder
		}
	}
	for path, folder := range tree.folders {
		byPackage := map[string][]*ast.File{}
		for _, file := range tree.files[folder] {
			byPackage[file.Name.Name] = append(byPackage[file.Name.Name], file)
		}
		for _, files := range byPackage {
			info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
			tree.check(path, files, info)
			for _, file := range files {
				printCalls(file, info)
			}
		}
	}
}
