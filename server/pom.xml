<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.trailgate</groupId>
    <artifactId>trailgate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>trailgate-server</artifactId>
  <description>The REST API, with its logins and roles.</description>
  <dependencies>
    <dependency>
      <groupId>io.trailgate</groupId>
      <artifactId>trailgate-admin</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
