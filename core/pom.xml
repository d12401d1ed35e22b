<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.trailgate</groupId>
    <artifactId>trailgate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>trailgate-core</artifactId>
  <description>The change model, table definitions, positions, settings and connector interfaces.</description>

  <dependencies>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
