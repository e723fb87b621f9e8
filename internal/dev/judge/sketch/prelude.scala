  type Step = ZIO[Scope, String, Any]

  final class Cell {
    var value: Int       = 0
    var wake: () => Unit = () => ()
  }

  def say(text: String): UIO[Unit] = ZIO.succeed(println(text))

  def saw(n: Int)(value: Any): UIO[Unit] = say("saw " + n + " " + value)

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
