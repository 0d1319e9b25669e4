import { expect, test } from "bun:test";
import { callersIn, referencesIn } from "../support/references.ts";

const FILES = {
  "go.mod": "module example.test/shop\n",
  "store/store.go":
    "package store\ntype Saver interface { Save(name string) error }\ntype Disk struct{}\nfunc Open() (*Disk, error) { return nil, nil }\n",
  "store/disk.go":
    "package store\nfunc (d *Disk) Save(path string) error { return nil }\ntype Odd struct{}\nfunc (Odd) Save(n int) error { return nil }\n",
  "main.go": `package main
import "example.test/shop/store"
type App struct { *store.Disk }
func main() {
	disk, _ := store.Open()
	disk.Save("a")
	for _, app := range []App{} { app.Save("b") }
	var saver store.Saver
	saver.Save("c")
}
`,
};

test("packages, several results, embedding and interfaces", async () => {
  expect(await callersIn(FILES, "Disk.Save")).toEqual(["main.go:6", "main.go:7", "main.go:9?"]);
  expect(await callersIn(FILES, "Odd.Save")).toEqual([]);
});

test("a type implements an interface only when the signatures agree", async () => {
  expect(await referencesIn(FILES, "Saver", { direction: "implementations" })).toEqual([
    "main.go:3 extends",
    "store/store.go:3 extends",
  ]);
});

test("another platform's version of a function is only possible", async () => {
  const files = {
    "a.go": "package a\nfunc use() { open() }\n",
    "a_linux.go": "package a\nfunc open() {}\n",
    "other.go": "//go:build !(linux || darwin)\n\npackage a\nfunc open() {}\n",
  };
  expect(await callersIn(files, "a_linux.go:open")).toEqual(["a.go:2"]);
  expect(await callersIn(files, "other.go:open")).toEqual(["a.go:2?"]);
});

test("a call through an interface from outside the project is possible, and one on a foreign pointer is not", async () => {
  const files = {
    "web.go": `package web
import ("net/http"; "net/http/httputil")
type Site struct{ next []http.Handler }
func (s Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
func run(h http.Handler, proxy *httputil.ReverseProxy, s Site) {
	h.ServeHTTP(nil, nil)
	proxy.ServeHTTP(nil, nil)
	s.next[0].ServeHTTP(nil, nil)
}
`,
  };
  expect(await callersIn(files, "Site.ServeHTTP")).toEqual(["web.go:6?", "web.go:8?"]);
});
