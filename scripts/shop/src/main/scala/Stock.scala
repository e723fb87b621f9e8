import zio._

final class Stock(count: Ref[Int]) {
  def left: UIO[Int] = count.get

  def sell: UIO[Boolean] =
    count.get.flatMap { n =>
      if (n > 0) count.set(n - 1).as(true) else ZIO.succeed(false)
    }
}

object Stock {
  def of(items: Int): UIO[Stock] = Ref.make(items).map(new Stock(_))
}
