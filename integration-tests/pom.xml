<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.watchpost</groupId>
    <artifactId>watchpost-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>integration-tests</artifactId>
  <description>Runtime, store and crash tests across modules.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>agents-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>agents-tools</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>agents-llm</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>agents-slack</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>agents-web</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit6</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
