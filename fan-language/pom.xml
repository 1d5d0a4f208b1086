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

  <artifactId>fan-language</artifactId>
  <description>Grammar, types, dependence trees, printer, operator laws and the reference interpreter.</description>

  <dependencies>
    <dependency>
      <groupId>org.antlr</groupId>
      <artifactId>antlr4-runtime</artifactId>
      <version>${antlr.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
      <version>1.5.3</version>
    </dependency>
    <dependency>
      <groupId>tools.aqua</groupId>
      <artifactId>z3-turnkey</artifactId>
      <!-- Version 5 needs glibc 2.38, which Debian 12 lacks. -->
      <version>4.14.1</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <!-- An exported class holds a copy of what its code uses from these. -->
        <directory>src/main/java</directory>
        <targetPath>META-INF/sources</targetPath>
        <includes>
          <include>fan/language/data/Fault.java</include>
          <include>fan/language/interpret/Scalars.java</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.antlr</groupId>
        <artifactId>antlr4-maven-plugin</artifactId>
        <version>${antlr.version}</version>
        <configuration>
          <listener>false</listener>
          <treatWarningsAsErrors>true</treatWarningsAsErrors>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>antlr4</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- The other modules' tests share this module's test support. -->
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Maven resolves test dependencies even when it skips the tests. -->
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
