
  type Flow = ZStream[Scope, String, Any]

  def lease(n: Int): ZIO[Scope, String, Any] = ZIO.acquireRelease(say("open " + n).as(n))(_ => say("close " + n))
