<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.jvm2spirv</groupId>
  <artifactId>jvm2spirv</artifactId>
  <version>0.1.0</version>
  <name>jvm2spirv</name>
  <description>Runs plain Java kernels on GPUs from a stock JDK, with Java's exact results.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
    <license>
      <name>NVIDIA CUDA Toolkit End User License Agreement</name>
      <url>https://docs.nvidia.com/cuda/eula/index.html</url>
      <comments>For libdevice.10.bc alone. META-INF/licenses lists all that the jar bundles.</comments>
    </license>
  </licenses>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <checkout>${project.basedir}/..</checkout>
    <!-- Says where the native parts are in the build tree. -->
    <natives>${checkout}/build/java/resources</natives>
    <output>${checkout}/build/java/maven</output>
    <excludedGroups>all,soak</excludedGroups>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-util</artifactId>
      <version>9.11.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${output}</directory>
    <resources>
      <resource>
        <directory>${natives}</directory>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <proc>none</proc>
          <compilerArgs>
            <arg>-Xlint:all,-missing-explicit-ctor,-exports</arg>
            <arg>-Werror</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-XDstringConcat=inline</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <!-- Tests start JVMs of their own on java.class.path. -->
          <useManifestOnlyJar>false</useManifestOnlyJar>
          <failIfNoTests>true</failIfNoTests>
          <argLine>--enable-native-access=ALL-UNNAMED</argLine>
          <systemPropertyVariables>
            <jvm2spirv.fallback>never</jvm2spirv.fallback>
            <jvm2spirv.cache>${checkout}/build/kernel-cache</jvm2spirv.cache>
            <jvm2spirv.root>${checkout}</jvm2spirv.root>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <archive>
            <manifestFile>${checkout}/build/java/manifest.txt</manifestFile>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
    </plugins>
  </build>
</project>
