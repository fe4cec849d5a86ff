spring:
  profiles:
    active: prod
  application:
    name: @project.name@
rocketmq:
  name-server: ${NAMESRV:192.0.2.1:9876;192.0.2.2:9876}
  producer:
    group: checkout
    access-key: SECRET-access
    secret-key: SECRET-key
    # 发送超时
    send-message-timeout: 5000
    retryTimesWhenSendFailed: ${RETRIES:3}
---
spring.config.activate.on-profile: prod
rocketmq.producer.send-message-timeout: 2000
