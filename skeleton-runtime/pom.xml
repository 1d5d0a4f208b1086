<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>fan</groupId>
    <artifactId>fan-workbench</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>skeleton-runtime</artifactId>
  <description>Plans compiled to JVM code and run on fork/join.</description>

  <dependencies>
    <dependency>
      <groupId>fan</groupId>
      <artifactId>execution-plan</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>fan</groupId>
      <artifactId>fan-language</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <!-- An exported class holds a copy of what its code uses from these. -->
        <directory>src/main/java</directory>
        <targetPath>META-INF/sources</targetPath>
        <includes>
          <include>fan/runtime/support/*.java</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
