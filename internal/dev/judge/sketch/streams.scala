
  type Flow = ZStream[Scope, String, Any]

  // A pool knows its items by equality, so each is another number.
  def lease(count: Ref[Int]): ZIO[Scope, String, Any] = ZIO.acquireRelease(count.updateAndGet(_ + 1).tap(n => say("open " + n)))(n => say("close " + n))

  // The value that a stream ends with is whatever its last channel happened to give.
  def ending(exit: Exit[Any, Any]): String = show(exit.mapExit(_ => ()))
