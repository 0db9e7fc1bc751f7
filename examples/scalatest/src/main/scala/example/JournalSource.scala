package example

import org.apache.spark.sql.{DataFrame, Encoders, SparkSession, StreamingFrames}
import org.apache.spark.sql.execution.streaming.{Offset, Source}
import org.apache.spark.sql.types.StructType

/** How many entries of the journal a poll saw. */
final case class Length(entries: Int) extends Offset {
  override def json(): String = entries.toString
}

object Length {
  def of(offset: Offset): Int = offset match {
    case Length(entries) => entries
    case fromCheckpoint  => fromCheckpoint.json().trim.toInt
  }
}

/** Streams a journal that only grows. It has no provider. */
final class JournalSource(spark: SparkSession, journal: () => Vector[Long]) extends Source {
  override def schema: StructType = JournalSource.Schema

  override def getOffset: Option[Offset] = Some(journal().size).filter(_ > 0).map(Length(_))

  override def getBatch(start: Option[Offset], end: Offset): DataFrame = {
    val entries = journal().slice(start.fold(0)(Length.of), Length.of(end))
    StreamingFrames.of(spark.createDataset(entries)(Encoders.scalaLong).toDF(), schema)
  }

  override def stop(): Unit = ()
}

object JournalSource {
  val Schema: StructType = StructType.fromDDL("id BIGINT")
}
