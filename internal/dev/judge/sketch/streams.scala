
  type Flow = ZStream[Scope, String, Any]

  def lease(n: Int): ZIO[Scope, String, Any] = ZIO.acquireRelease(say("open " + n).as(n))(_ => say("close " + n))

  // The value that a stream ends with is whatever its last channel happened to give.
  def ending(exit: Exit[Any, Any]): String = show(exit.mapExit(_ => ()))
