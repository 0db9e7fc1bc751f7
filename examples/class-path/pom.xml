<?xml version="1.0" encoding="UTF-8"?>
<!-- Spark with and without the kit, so that ../run can compare the versions that Maven picks. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>class-path</artifactId>
  <version>1</version>

  <profiles>
    <!-- The kit comes first, where it wins every tie. -->
    <profile>
      <id>kit</id>
      <dependencies>
        <dependency>
          <groupId>io.sourcetck</groupId>
          <artifactId>source-tck</artifactId>
          <version>1.2.0</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>spark</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-sql_${scala.version}</artifactId>
          <version>${spark.version}</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
