import zio._
import zio.test._

object StockSpec extends ZIOSpecDefault {
  def spec = suite("a stock")(
    test("shrinks with a sale") {
      for {
        stock <- Stock.of(2)
        left  <- stock.sell *> stock.left
      } yield assertTrue(left == 1)
    },
    test("sells its last item once") {
      for {
        stock <- Stock.of(1)
        sold  <- stock.sell <&> stock.sell
      } yield assertTrue(sold._1 != sold._2)
    }
  )
}
