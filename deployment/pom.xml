<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.trailgate</groupId>
    <artifactId>trailgate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>trailgate-deployment</artifactId>
  <description>The home folder, its groups and their supervision, and the procedures on them.</description>
  <dependencies>
    <dependency>
      <groupId>io.trailgate</groupId>
      <artifactId>trailgate-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.trailgate</groupId>
      <artifactId>trailgate-language</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.trailgate</groupId>
      <artifactId>trailgate-transport</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
