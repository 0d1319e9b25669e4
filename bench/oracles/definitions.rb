# Ruby's methods, classes and modules. The input and the rows are described in ../definitions.ts.

def name_of(node)
  case node.type
  when :DEFN then node.children[0]
  when :DEFS then node.children[1]
  when :CLASS, :MODULE then node.children[0].children.last
  end
end

$stdin.each_line(chomp: true) do |path|
  pending = [RubyVM::AbstractSyntaxTree.parse_file(path)]
  while (node = pending.pop)
    name = name_of(node)
    puts [path, name, node.first_lineno, node.last_lineno].join("\t") if name
    pending.concat(node.children.grep(RubyVM::AbstractSyntaxTree::Node))
  end
end
