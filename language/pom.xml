<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.trailgate</groupId>
    <artifactId>trailgate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>trailgate-language</artifactId>
  <description>Parameter files: text in, typed settings out, errors with line and column.</description>

  <dependencies>
    <dependency>
      <groupId>io.trailgate</groupId>
      <artifactId>trailgate-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
