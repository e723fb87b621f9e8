  type Step = ZIO[Scope, String, Any]

  def say(text: String): UIO[Unit] = ZIO.succeed(println(text))

  def tidy(step: Step): URIO[Scope, Any] = step.orDieWith(error => new Exception(error))

  def shape(cause: Cause[Any]): String = cause match {
    case Cause.Fail(error, _)      => "Fail(" + error + ")"
    case Cause.Die(defect, _)      => "Die(" + defect.getMessage + ")"
    case Cause.Interrupt(_, _)     => "Interrupt"
    case Cause.Then(left, right)   => "Then(" + shape(left) + "," + shape(right) + ")"
    case Cause.Both(left, right)   => "Both(" + shape(left) + "," + shape(right) + ")"
    case Cause.Stackless(inner, _) => shape(inner)
    case _                         => "Empty"
  }

  def show(exit: Exit[Any, Any]): String = exit match {
    case Exit.Success(value) => "Success(" + value + ")"
    case Exit.Failure(cause) => shape(cause)
  }

  // The last sleep lets daemons do all that they can.
  def play(body: (Promise[String, Any], Queue[Int], Semaphore, Scope.Closeable) => Step) =
    for {
      promise <- Promise.make[String, Any]
      queue   <- Queue.bounded[Int](1)
      permit  <- Semaphore.make(1)
      scope   <- Scope.make
      result  <- scope.extend[Any](body(promise, queue, permit, scope).fork.flatMap(_.await))
      _       <- say(show(result))
      _       <- ZIO.sleep(1.minute)
      _       <- exit(ExitCode.success)
    } yield ()
