import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.util.*;
import java.util.regex.Pattern;
import javax.lang.model.element.*;
import javax.tools.*;

/** Where javac says each method call in a part of `java.base` leads. The rows are described in ../calls.ts. */
public class Calls {
  static final String MODULE = "java.base";

  public static void main(String[] arguments) throws IOException {
    List<String> paths = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
    String module = paths.get(0).substring(0, paths.get(0).indexOf(MODULE) + MODULE.length());
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromStrings(paths);
    var options = List.of("--patch-module", MODULE + "=" + module, "-proc:none", "-implicit:none");
    JavacTask task = (JavacTask) compiler.getTask(null, null, problem -> {}, options, null, files);
    var units = task.parse();
    task.analyze();
    Trees trees = Trees.instance(task);
    Map<Element, String> places = new HashMap<>();
    List<Map.Entry<String, Element>> calls = new ArrayList<>();
    for (CompilationUnitTree unit : units) {
      String path = unit.getSourceFile().getName();
      CharSequence text = unit.getSourceFile().getCharContent(true);
      SourcePositions positions = trees.getSourcePositions();
      new TreePathScanner<Void, Void>() {
        @Override
        public Void visitMethod(MethodTree method, Void unused) {
          // The tree has no position for the name, which is the first thing after the result's type.
          int from = method.getReturnType() == null ? -1 : (int) positions.getEndPosition(unit, method.getReturnType());
          var name = Pattern.compile("\\S").matcher(text);
          if (from >= 0 && name.find(from)) {
            places.put(trees.getElement(getCurrentPath()), path + "\t" + unit.getLineMap().getLineNumber(name.start()));
          }
          return super.visitMethod(method, unused);
        }

        @Override
        public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
          Element target = trees.getElement(new TreePath(getCurrentPath(), call.getMethodSelect()));
          long end = positions.getEndPosition(unit, call.getMethodSelect());
          if (target != null && target.getKind() == ElementKind.METHOD && end > 0) {
            long line = unit.getLineMap().getLineNumber(end - 1);
            calls.add(Map.entry(path + "\t" + line + "\t" + target.getSimpleName(), target));
          }
          return super.visitMethodInvocation(call, unused);
        }
      }.scan(unit, null);
    }
    for (var call : calls) {
      System.out.println(call.getKey() + "\t" + places.getOrDefault(call.getValue(), "\t0"));
    }
  }
}
