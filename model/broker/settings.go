package broker

import (
	"time"

	"example.com/simrun/model/protocol"
	"example.com/simrun/model/release"
)

// Settings are a broker's settings, under their broker.conf names.
type Settings struct {
	SendMessageThreadPoolNums   int
	SendThreadPoolQueueCapacity int
	BrokerFastFailureEnable     bool
	WaitTimeMillsInSendQueue    time.Duration
	OsPageCacheBusyTimeOutMills time.Duration
	RegisterNameServerPeriod    time.Duration
	BrokerPermission            protocol.Perm
	AutoCreateTopicEnable       bool
	// DefaultTopicQueueNums is the queue count of the default topic.
	DefaultTopicQueueNums    int
	EnableShutdownGracefully bool
	ShutdownWaitTime         time.Duration
}

// Defaults returns the settings that a release starts with.
func Defaults(server *release.Server) Settings {
	return Settings{
		SendMessageThreadPoolNums:   server.Broker.SendThreads,
		SendThreadPoolQueueCapacity: 10000,
		BrokerFastFailureEnable:     true,
		WaitTimeMillsInSendQueue:    200 * time.Millisecond,
		OsPageCacheBusyTimeOutMills: time.Second,
		RegisterNameServerPeriod:    30 * time.Second,
		BrokerPermission:            protocol.PermRead | protocol.PermWrite,
		AutoCreateTopicEnable:       true,
		DefaultTopicQueueNums:       8,
		ShutdownWaitTime:            30 * time.Second,
	}
}
