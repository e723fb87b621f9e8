// Threads runs tasks on real threads, and parks those at random, with a clock of its own.
//
// A parked thread wakes when it is chosen and not after some time, so a busy machine finds as much as an idle one, and
// a hang is certain at once. One thread runs at a time, unless it needs a lock that a parked one holds.
final class Threads(random: java.util.Random) {
  private final class Parked extends Runnable {
    val permit = new java.util.concurrent.Semaphore(0)
    def run()  = permit.release()
  }

  private val ready   = ArrayBuffer.empty[(Double, Runnable)] // by the turn that each is due at
  private val timers  = ArrayBuffer.empty[(Long, Runnable)]
  private val running = ArrayBuffer.empty[Thread]
  private val idle    = new Parked
  private var turn    = 0
  private var now     = 0L

  // As `zrepl explore` does by default, allow twice that a timer overtakes work, by 50 ms in all.
  private val lateness = oneOf(0, 0.03, 0.1, 0.3)
  private var holdUps  = 2
  private var slack    = 50L

  def millis: Long = synchronized(now)

  def oneOf(values: Double*): Double = values(random.nextInt(values.size))

  def submit(task: Runnable): Unit = synchronized(ready += ((turn + random.nextDouble() * (1 << random.nextInt(7)), task)))

  /** Returns what cancels the timer. */
  def after(millis: Long)(task: Runnable): () => Unit = synchronized {
    val timer = (now + millis, task)
    timers += timer
    () => synchronized(timers -= timer)
  }

  def sleep(millis: Long): Unit = park(after(millis))

  def parkWith(probability: Double): Unit =
    if (random.nextDouble() < probability && synchronized(ready.nonEmpty || mayHoldUp)) park(submit)

  /** Returns when no task or timer is left. */
  def runAll(first: Runnable): Unit = {
    work(first)
    idle.permit.acquire()
  }

  private def deadline  = timers.map(_._1).min
  private def mayHoldUp = holdUps > 0 && timers.exists(_._1 - now <= slack)

  private def fireTimers(): Unit = {
    now = deadline
    timers.filter(_._1 == now).foreach(timer => submit(timer._2))
    timers.filterInPlace(_._1 > now)
  }

  private def begin(): Unit = synchronized(running += Thread.currentThread)

  /** Ends this thread's turn, and chooses what is next unless another thread is still running. */
  private def end(): Option[Runnable] = synchronized {
    running -= Thread.currentThread
    Option.when(running.isEmpty) {
      if (ready.isEmpty && timers.nonEmpty) fireTimers()
      while (mayHoldUp && random.nextDouble() < lateness) {
        holdUps -= 1
        slack -= deadline - now
        fireTimers()
      }
      turn += 1
      if (ready.isEmpty) idle else ready.remove(ready.indices.minBy(ready(_)._1))._2
    }
  }

  @tailrec private def work(task: Runnable): Unit = task match {
    case parked: Parked => parked.run()
    case _ =>
      begin()
      task.run()
      end() match {
        case Some(next) => work(next)
        case None       =>
      }
  }

  private def park(enlist: Runnable => Any): Unit = {
    val self = new Parked
    enlist(self)
    end().foreach {
      case parked: Parked => parked.run()
      case task           => Threads.pool.execute(() => work(task))
    }
    var waits = 0
    while (!self.permit.tryAcquire(10, TimeUnit.MILLISECONDS)) {
      waits += 1
      if (unblocks(self, waits)) return
    }
    begin()
  }

  // A thread that waits for a class to be initialised counts as runnable, so only time tells that it is stuck.
  private def unblocks(self: Parked, waits: Int): Boolean = synchronized {
    val index = ready.indexWhere(_._2 eq self)
    val stuck = index >= 0 && running.nonEmpty && (waits > 200 || running.forall(_.getState != Thread.State.RUNNABLE))
    if (stuck) {
      ready.remove(index)
      begin()
    }
    stuck
  }
}

object Threads {
  val pool = java.util.concurrent.Executors.newCachedThreadPool()
}
