<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.watchpost</groupId>
    <artifactId>watchpost-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>agents-salesforce</artifactId>
  <name>Watchpost for Salesforce</name>
  <description>The salesforce_account tool.</description>

  <dependencies>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>agents-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp-jvm</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>agents-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
