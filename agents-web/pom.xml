<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.watchpost</groupId>
    <artifactId>watchpost-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>agents-web</artifactId>
  <description>Webhook intake, operator API and console, as a servlet or on the JDK HTTP server.</description>

  <dependencies>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>agents-core</artifactId>
    </dependency>
    <dependency>
      <groupId>jakarta.servlet</groupId>
      <artifactId>jakarta.servlet-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>agents-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.ee11</groupId>
      <artifactId>jetty-ee11-servlet</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.watchpost</groupId>
      <artifactId>agents-slack</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
