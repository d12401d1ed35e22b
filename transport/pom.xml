<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.trailgate</groupId>
    <artifactId>trailgate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>trailgate-transport</artifactId>
  <description>Both ends of a path, which ships a trail to another deployment.</description>
  <dependencies>
    <dependency>
      <groupId>io.trailgate</groupId>
      <artifactId>trailgate-trail</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
      <version>7.3.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
