// The stage is one source file: this one, and then the others of this folder.
// It is in ZIO's package in order to set an executor, a clock and a supervisor without running an effect.
package zio
package stage

import java.util.concurrent.TimeUnit
import scala.annotation.tailrec
import scala.collection.mutable.ArrayBuffer
import zio.stm._
import zio.stream.{ZSink, ZStream}

object MainApp {
  def main(args: Array[String]): Unit =
    try new Instrumenter().loadClass("zio.stage.Server").getMethod("serve").invoke(null)
    catch { case failure: Throwable => failure.printStackTrace(); sys.exit(1) }
}

// Each line of input is a number of runs and a term. The answer is how many runs were left out,
// the outcomes of the others, and a form feed.
object Server {
  // Several runs go on at once, since each is mostly waiting for a thread to wake.
  private val lanes = java.util.concurrent.Executors.newFixedThreadPool(8)

  def serve(): Unit = {
    for (line <- scala.io.Source.stdin.getLines()) {
      val words = line.split(' ').toVector
      val seeds = new java.util.Random(line.hashCode)
      val runs  = Vector.fill(words.head.toInt)(new Run(new java.util.Random(seeds.nextLong())))
      val ended = runs.map(run => lanes.submit(() => run.outcome(words.tail))).map(_.get(10, TimeUnit.MINUTES))
      val kept  = ended.zip(runs).collect { case (outcome, run) if !run.isLeftOut => outcome }
      println(runs.size - kept.size)
      for (((ending, output), same) <- kept.groupBy(identity)) print(s"== $ending (${same.size} of ${runs.size} runs)\n$output")
      print('\f')
      scala.Console.flush()
    }
    sys.exit()
  }
}

final class Program(host: Run) {
  import host.{exit, println}

  object Thread { def sleep(millis: Long): Unit = host.threads.sleep(millis) }

  // INTERPRETER
}
