// Run is one run of a program on ZIO's own fibers and operators. Its threads may be parked before each step of a fiber,
// as a fiber starts, wakes another or ends, and inside a step wherever Instrumenter has put a call of `Run.inside`.
final class Run(random: java.util.Random) extends Executor {
  val threads              = new Threads(random)
  private val betweenSteps = threads.oneOf(0, 0.02, 0.05, 0.1, 0.3)
  private val atEvents     = threads.oneOf(0, 0.1, 0.3, 0.5)
  private val insideSteps  = threads.oneOf(0.002, 0.02, 0.05, 0.15) // never 0, or a spin lock would spin for ever
  private val fibers       = new java.util.Vector[AnyRef]           // since ZIO holds children only weakly
  private val output       = new StringBuffer
  @volatile private var exited = Option.empty[(String, String)]
  @volatile var isLeftOut      = false // because ZIO lost a signal, or would not end
  private var accesses         = 0

  def println(text: String): Unit = output.append(text + "\n")
  def exit(code: ExitCode)        = ZIO.succeed { exited = Some(("exit " + code.code, output.toString)) }

  // If a race sends ZIO round a loop for ever, only an exception gets the thread back.
  private def inside(): Unit = {
    accesses += 1
    if (accesses % 100000 == 0) {
      isLeftOut = true
      throw new IllegalStateException("ZIO spins")
    }
    threads.parkWith(insideSteps)
  }

  def metrics(implicit unsafe: Unsafe) = None
  override def isCurrentThreadInExecutor = random.nextBoolean()
  def submit(task: Runnable)(implicit unsafe: Unsafe) = {
    threads.submit(onStage(task.run()))
    threads.parkWith(atEvents)
    true
  }

  private def onStage(task: => Unit): Runnable = () => {
    Run.current.set(this)
    try task
    finally Run.current.remove()
  }

  private val supervisor = new Supervisor[Unit] {
    def value(implicit trace: Trace) = ZIO.unit
    def onStart[R, E, A](r: ZEnvironment[R], e: ZIO[R, E, A], parent: Option[Fiber.Runtime[Any, Any]], fiber: Fiber.Runtime[E, A])(implicit unsafe: Unsafe) =
      fibers.add(fiber)
    def onEnd[R, E, A](exit: Exit[E, A], fiber: Fiber.Runtime[E, A])(implicit unsafe: Unsafe) = threads.parkWith(atEvents)
    override def onEffect[E, A](fiber: Fiber.Runtime[E, A], effect: ZIO[_, _, _])(implicit unsafe: Unsafe) = {
      threads.parkWith(betweenSteps)
      if (Run.unreadSignals(fiber) > 1 && fiber.asInstanceOf[internal.FiberRuntime[E, A]].isInterruptible()) isLeftOut = true
    }
  }

  private val clock = new Clock {
    def sleep(duration: => Duration)(implicit trace: Trace) = ZIO.asyncInterrupt[Any, Nothing, Unit] { resume =>
      val cancel = threads.after(duration.toMillis)(onStage(resume(ZIO.unit)))
      Left(ZIO.succeed(cancel()))
    }
    def currentTime(unit: => TimeUnit)(implicit trace: Trace)                                        = ???
    def currentTime(unit: => java.time.temporal.ChronoUnit)(implicit trace: Trace, d: DummyImplicit) = ???
    def currentDateTime(implicit trace: Trace)                                                       = instant.map(_.atOffset(java.time.ZoneOffset.UTC))
    def instant(implicit trace: Trace)                                                               = ZIO.succeed(java.time.Instant.ofEpochMilli(threads.millis))
    def javaClock(implicit trace: Trace)                                                             = ???
    def localDateTime(implicit trace: Trace)                                                         = ???
    def nanoTime(implicit trace: Trace)                                                              = ZIO.succeed(threads.millis * 1000000)
    def scheduler(implicit trace: Trace)                                                             = ???
  }

  /** Returns how the program ends, and what it prints. */
  def outcome(words: Seq[String]): (String, String) = Unsafe.unsafe { implicit unsafe =>
    val id = FiberId.make(Trace.empty)
    val refs = FiberRefs.empty
      .updatedAs(id)(FiberRef.overrideExecutor, Some(this))
      .updatedAs(id)(FiberRef.currentSupervisor, supervisor)
      .updatedAs(id)(DefaultServices.currentServices, DefaultServices.live.add[Clock](clock))
    val flags = RuntimeFlags.enable(RuntimeFlags.disable(RuntimeFlags.default)(RuntimeFlag.FiberRoots))(RuntimeFlag.OpSupervision)
    threads.runAll(onStage(Runtime(ZEnvironment.empty, refs, flags).unsafe.fork(new Program(this).run(words))))
    exited.getOrElse(("hangs", output.toString))
  }
}

object Run {
  private val current = new ThreadLocal[Run]
  private val inbox   = classOf[internal.FiberRuntime[_, _]].getDeclaredField("inbox")
  inbox.setAccessible(true)

  def inside(): Unit = {
    val run = current.get
    if (run != null) run.inside()
  }

  private def unreadSignals(fiber: AnyRef): Int = {
    val messages = inbox.get(fiber).asInstanceOf[java.util.Queue[AnyRef]]
    if (messages.isEmpty) 0 else messages.toArray.count(_.isInstanceOf[internal.FiberMessage.InterruptSignal])
  }
}
