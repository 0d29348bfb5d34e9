import com.sun.source.util.*;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;
import javax.lang.model.element.*;
import javax.tools.*;

/**
 * {@code java CompileJava.java SOURCE JAR LISTING} makes a jar of what {@code java SOURCE} would run, and lists the
 * files that it read as a makefile does. {@code javac} will not do: it wants a file named after its public class.
 */
class CompileJava {
  public static void main(String[] args) throws Exception {
    Path source = Path.of(args[0]);
    Path classes = Files.createTempDirectory("podium-");
    JavaFileObject file = new SimpleJavaFileObject(source.toUri(), JavaFileObject.Kind.SOURCE) {
      public CharSequence getCharContent(boolean lenient) throws java.io.IOException {
        return new String(Files.readAllBytes(source), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
      }

      public boolean isNameCompatible(String name, Kind kind) {
        return true;
      }
    };
    // Since Java 22, a program may use the classes in the files beside it.
    Path others = Runtime.version().feature() >= 22 ? source.getParent() : classes;
    List<String> options = List.of("-d", classes.toString(), "-sourcepath", others.toString(), "-proc:none");
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    JavacTask task = (JavacTask) compiler.getTask(null, null, null, options, null, List.of(file));
    StringBuilder listing = new StringBuilder("jar:");
    List<String> mains = new ArrayList<>();
    task.addTaskListener(new TaskListener() {
      public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.PARSE) {
          String path = Path.of(event.getSourceFile().toUri()).toString();
          listing.append(" ").append(path.replace("$", "$$").replace(" ", "\\ "));
        } else if (event.getKind() == TaskEvent.Kind.ANALYZE && event.getSourceFile().toUri().equals(file.toUri())) {
          TypeElement type = event.getTypeElement();
          if (type.getEnclosedElements().stream().anyMatch(member -> member.getSimpleName().contentEquals("main"))) {
            mains.add(type.getQualifiedName().toString());
          }
        }
      }
    });
    boolean compiled = task.call();
    if (compiled && mains.isEmpty()) System.err.println("no class has a main method");
    else if (compiled) pack(classes, mains.get(0), Path.of(args[1]));
    Files.writeString(Path.of(args[2]), listing);
    Files.walk(classes).sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    System.exit(compiled && !mains.isEmpty() ? 0 : 1);
  }

  static void pack(Path classes, String main, Path jar) throws Exception {
    StringJoiner classPath = new StringJoiner(" ");
    for (String path : System.getenv().getOrDefault("CLASSPATH", "").split(File.pathSeparator)) {
      if (!path.isEmpty()) classPath.add(Path.of(path).toUri().toString());
    }
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, main);
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath.toString());
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Path path : Files.walk(classes).filter(Files::isRegularFile).toArray(Path[]::new)) {
        out.putNextEntry(new JarEntry(classes.relativize(path).toString().replace('\\', '/')));
        Files.copy(path, out);
      }
    }
  }
}
