import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.nio.charset.StandardCharsets;
import javax.tools.ToolProvider;

/** Java's types, methods and constructors. The input and the rows are described in ../definitions.ts. */
class Definitions extends TreeScanner<Void, CharSequence> {
  private final CompilationUnitTree unit;
  private final SourcePositions positions;

  Definitions(CompilationUnitTree unit, SourcePositions positions) {
    this.unit = unit;
    this.positions = positions;
  }

  public static void main(String[] arguments) throws Exception {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var paths = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8).getJavaFileObjectsFromStrings(paths);
    var task = (JavacTask) compiler.getTask(null, null, null, null, null, files);
    for (var unit : task.parse()) {
      new Definitions(unit, Trees.instance(task).getSourcePositions()).scan(unit, "");
    }
  }

  @Override
  public Void visitClass(ClassTree type, CharSequence outerName) {
    print(type, type.getSimpleName());
    return super.visitClass(type, type.getSimpleName());
  }

  @Override
  public Void visitMethod(MethodTree method, CharSequence typeName) {
    print(method, method.getReturnType() == null ? typeName : method.getName());
    return super.visitMethod(method, typeName);
  }

  private void print(Tree tree, CharSequence name) {
    if (name.length() > 0) {
      long first = unit.getLineMap().getLineNumber(positions.getStartPosition(unit, tree));
      long last = unit.getLineMap().getLineNumber(positions.getEndPosition(unit, tree) - 1);
      System.out.println(unit.getSourceFile().getName() + "\t" + name + "\t" + first + "\t" + last);
    }
  }
}
