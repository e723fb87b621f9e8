/** Takes a compiler's class, then pairs of a folder and a source. Ends the messages about each source with a form feed. */
public class Compile {
  public static void main(String[] args) throws Exception {
    System.setErr(System.out);
    var process = Class.forName(args[0]).getMethod("process", String[].class);
    for (int i = 1; i + 1 < args.length; i += 2) {
      process.invoke(null, (Object) new String[] {"-usejavacp", "-nowarn", "-language:postfixOps", "-d", args[i], args[i + 1]});
      System.out.print('\f');
    }
    System.out.flush();
  }
}
