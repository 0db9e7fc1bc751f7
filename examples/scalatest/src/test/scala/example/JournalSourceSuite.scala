package example

import scala.jdk.CollectionConverters._

import io.sourcetck.{FixtureContext, Settings, SourceFixture, SourceSubject, SourceTck}
import org.apache.spark.sql.{DataFrame, Row, SparkSession}
import org.scalatest.funsuite.AnyFunSuite

class JournalSourceSuite extends AnyFunSuite {
  test("the journal source conforms") {
    SourceTck.verify(Journal).assertConformant()
  }
}

object Journal extends SourceSubject {
  override def settings(): Settings =
    Settings.defaults().withName("journal").withCodeHints("example")

  override def newFixture(context: FixtureContext): SourceFixture = new SourceFixture {
    @volatile private var journal = Vector.empty[Long]

    override def readStream(spark: SparkSession): DataFrame =
      context.streamOf(JournalSource.Schema, _ => new JournalSource(spark, () => journal))

    override def append(ids: java.util.List[java.lang.Long]): Unit =
      journal ++= ids.asScala.map(_.toLong)

    override def idOf(row: Row): Long = row.getLong(0)
  }
}
