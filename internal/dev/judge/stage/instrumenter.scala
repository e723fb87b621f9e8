// Instrumenter loads ZIO's classes with a call of `Run.inside` before each use of an atomic, a lock or a concurrent
// collection, so that races inside one step of a queue, a hub or a transaction are as likely as those between steps.
// It leaves a fiber's own inbox alone, since Run must see the signals that gather there. It also leaves each operation of
// a ring buffer whole: racing calls of `offerAll` can damage one, which is a defect of ZIO's that zrepl does not copy.
final class Instrumenter extends ClassLoader(classOf[Instrumenter].getClassLoader) {
  import scala.tools.asm._

  override def loadClass(name: String, resolve: Boolean): Class[_] = synchronized {
    if (!name.startsWith("zio.")) super.loadClass(name, resolve)
    else Option[Class[_]](findLoadedClass(name)).getOrElse(findClass(name))
  }

  override def findClass(name: String): Class[_] = {
    val file     = Option(getResourceAsStream(name.replace('.', '/') + ".class")).getOrElse(throw new ClassNotFoundException(name))
    val original = scala.util.Using.resource(file)(_.readAllBytes())
    val exempt   = name.matches("""zio\.(stage\.(?!Program)|internal\.FiberRuntime|internal\.RingBuffer|FiberId|metrics|internal\.metrics).*""")
    val bytes    = if (exempt) original else instrument(original)
    defineClass(name, bytes, 0, bytes.length)
  }

  private def isShared(owner: String) =
    owner.matches("java/util/concurrent/.*|java/lang/invoke/VarHandle|zio/internal/MutableConcurrentQueue|zio/stage/Program.Cell")

  private def instrument(original: Array[Byte]): Array[Byte] = {
    val writer = new ClassWriter(0)
    val visitor = new ClassVisitor(Opcodes.ASM9, writer) {
      override def visitMethod(access: Int, name: String, descriptor: String, signature: String, exceptions: Array[String]) =
        new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, name, descriptor, signature, exceptions)) {
          override def visitMethodInsn(opcode: Int, owner: String, name: String, descriptor: String, isInterface: Boolean) = {
            if (isShared(owner) && name != "<init>") super.visitMethodInsn(Opcodes.INVOKESTATIC, "zio/stage/Run", "inside", "()V", false)
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface)
          }
        }
    }
    new ClassReader(original).accept(visitor, 0)
    writer.toByteArray
  }
}
