// Runs programs on ZIO's own fibers and operators, with an executor and a clock that a seed controls.
// It is in ZIO's package in order to set those, and the supervisor, without running an effect.
package zio

import scala.collection.mutable.ArrayBuffer

final case class Term(form: String, n: Int, parts: Vector[Term])

final class Stage(random: java.util.Random) extends Executor {
  private val ready  = ArrayBuffer.empty[Runnable]
  private val timers = ArrayBuffer.empty[(Long, Runnable)]
  private val fibers = ArrayBuffer.empty[AnyRef] // since ZIO holds children only weakly
  private val haste  = Vector(0, 0.02, 0.1, 0.3)(random.nextInt(4))
  private var now    = 0L
  private var ending = "hangs"
  private val output = new StringBuilder
  var losesSignal    = false

  def metrics(implicit unsafe: Unsafe)                = None
  def submit(task: Runnable)(implicit unsafe: Unsafe) = { ready += task; true }
  override def isCurrentThreadInExecutor              = random.nextBoolean()

  private def runOne(): Unit = ready.remove(random.nextInt(ready.size)).run()

  // Before any step of a fiber others may run, as they would on other threads.
  private val supervisor = new Supervisor[Unit] {
    def value(implicit trace: Trace)                                                          = ZIO.unit
    def onEnd[R, E, A](exit: Exit[E, A], fiber: Fiber.Runtime[E, A])(implicit unsafe: Unsafe) = ()
    override def onEffect[E, A](fiber: Fiber.Runtime[E, A], effect: ZIO[_, _, _])(implicit unsafe: Unsafe) =
      if (random.nextDouble() < haste) {
        var turns = 1 << random.nextInt(5)
        while (turns > 0 && ready.nonEmpty) { turns -= 1; runOne() }
        losesSignal ||= MainApp.unreadSignals(fiber) > 1 && fiber.asInstanceOf[internal.FiberRuntime[E, A]].isInterruptible()
      }
    def onStart[R, E, A](r: ZEnvironment[R], e: ZIO[R, E, A], parent: Option[Fiber.Runtime[Any, Any]], fiber: Fiber.Runtime[E, A])(implicit unsafe: Unsafe) =
      fibers += fiber
  }

  private val clock = new Clock {
    def sleep(duration: => Duration)(implicit trace: Trace) = ZIO.asyncInterrupt[Any, Nothing, Unit] { resume =>
      val timer: (Long, Runnable) = (now + duration.toMillis, () => resume(ZIO.unit))
      timers += timer
      Left(ZIO.succeed(timers -= timer))
    }
    def currentTime(unit: => java.util.concurrent.TimeUnit)(implicit trace: Trace)                    = ???
    def currentTime(unit: => java.time.temporal.ChronoUnit)(implicit trace: Trace, d: DummyImplicit) = ???
    def currentDateTime(implicit trace: Trace)                                                        = ???
    def instant(implicit trace: Trace)                                                                = ???
    def javaClock(implicit trace: Trace)                                                              = ???
    def localDateTime(implicit trace: Trace)                                                          = ???
    def nanoTime(implicit trace: Trace)                                                               = ???
    def scheduler(implicit trace: Trace)                                                              = ???
  }

  // Time moves only when no fiber can, and timers that are tied fire in any order.
  def outcome(term: Term): (String, String) = Unsafe.unsafe { implicit unsafe =>
    val id = FiberId.make(Trace.empty)
    val refs = FiberRefs.empty
      .updatedAs(id)(FiberRef.overrideExecutor, Some(this))
      .updatedAs(id)(FiberRef.currentSupervisor, supervisor)
      .updatedAs(id)(DefaultServices.currentServices, DefaultServices.live.add[Clock](clock))
    val flags = RuntimeFlags.enable(RuntimeFlags.disable(RuntimeFlags.default)(RuntimeFlag.FiberRoots))(RuntimeFlag.OpSupervision)
    Runtime(ZEnvironment.empty, refs, flags).unsafe.fork(play(new Parts(_, _, _, _).step(term, null, null)))
    while (ending == "hangs" && (ready.nonEmpty || timers.nonEmpty))
      if (ready.nonEmpty) runOne()
      else {
        now = timers.map(_._1).min
        ready ++= timers.filter(_._1 == now).map(_._2)
        timers.filterInPlace(_._1 > now)
      }
    (ending, output.toString)
  }

  def println(text: String): Unit = output ++= text += '\n'
  def exit(code: ExitCode)        = ZIO.succeed { ending = "exit " + code.code }

{{.Prelude}}
  final class Parts(promise: Promise[String, Any], queue: Queue[Int], permit: Semaphore, scope: Scope.Closeable) {
    def step(term: Term, fiber: Fiber.Runtime[String, Any], restore: ZIO.InterruptibilityRestorer): Step = term.form match {
{{- range .Forms}}
      case "{{.Name}}" => {{.Interpreted}}
{{- end}}
    }
  }
}

// Each line of input is a number of runs and a term. The answer is how many runs were left out for losing a signal,
// the outcomes of the others, and a form feed.
object MainApp {
  val arity = Map[String, Int]({{range .Forms}}"{{.Name}}" -> {{.Arity}}, {{end}}"" -> 0)
  val inbox = classOf[internal.FiberRuntime[_, _]].getDeclaredField("inbox")
  inbox.setAccessible(true)

  def unreadSignals(fiber: AnyRef): Int =
    inbox.get(fiber).asInstanceOf[java.util.Queue[AnyRef]].toArray.count(_.isInstanceOf[internal.FiberMessage.InterruptSignal])

  def parse(words: Iterator[(String, Int)]): Term = {
    val (form, n) = words.next()
    Term(form, n, Vector.fill(arity(form))(parse(words)))
  }

  def main(args: Array[String]): Unit = scala.io.Source.stdin.getLines().foreach { line =>
    val words    = line.split(' ').iterator.zipWithIndex
    val runs     = words.next()._1.toInt
    val term     = parse(words)
    val random   = new java.util.Random(line.hashCode)
    val outcomes = Vector.fill(runs)(new Stage(random)).flatMap(stage => Some(stage.outcome(term)).filterNot(_ => stage.losesSignal))
    println(runs - outcomes.size)
    for (((ending, output), same) <- outcomes.groupBy(identity)) print(s"== $ending (${same.size} of $runs runs)\n$output")
    print('\f')
    scala.Console.flush()
  }
}
