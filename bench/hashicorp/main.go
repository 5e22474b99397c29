// One member of a hashicorp/raft cluster on its usual stores. The one that wins the election runs the load and
// prints the result. Arguments: own address, all addresses, commands in flight, bytes, seconds.
package main

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"sort"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/raft"
	raftboltdb "github.com/hashicorp/raft-boltdb"
)

type counter struct{ count int }

func (c *counter) Apply(*raft.Log) interface{}         { c.count++; return c.count }
func (c *counter) Snapshot() (raft.FSMSnapshot, error) { return &counter{c.count}, nil }
func (c *counter) Release()                            {}

func (c *counter) Restore(source io.ReadCloser) error {
	_, err := fmt.Fscan(source, &c.count)
	return err
}

func (c *counter) Persist(sink raft.SnapshotSink) error {
	must(fmt.Fprint(sink, c.count))
	return sink.Close()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	self := os.Args[1]
	inFlight, size, seconds := must(strconv.Atoi(os.Args[3])), must(strconv.Atoi(os.Args[4])), must(strconv.Atoi(os.Args[5]))

	config := raft.DefaultConfig()
	config.LocalID = raft.ServerID(self)
	config.LogOutput = io.Discard
	dir := must(os.MkdirTemp(".", "member"))
	store := must(raftboltdb.NewBoltStore(dir + "/raft.db"))
	snapshots := must(raft.NewFileSnapshotStore(dir, 1, io.Discard))
	transport := must(raft.NewTCPTransport(self, nil, 3, 10*time.Second, io.Discard))
	node := must(raft.NewRaft(config, &counter{}, must(raft.NewLogCache(8192, store)), store, snapshots, transport))
	var servers []raft.Server
	for _, address := range strings.Split(os.Args[2], ",") {
		servers = append(servers, raft.Server{ID: raft.ServerID(address), Address: raft.ServerAddress(address)})
	}
	must(0, node.BootstrapCluster(raft.Configuration{Servers: servers}).Error())
	for node.State() != raft.Leader {
		time.Sleep(50 * time.Millisecond)
	}

	payload := make([]byte, size)
	must(rand.Read(payload))
	start := time.Now().Add(1500 * time.Millisecond)
	stop := start.Add(time.Duration(seconds) * time.Second)
	var latencies []float64
	var lock sync.Mutex
	var loops sync.WaitGroup
	for i := 0; i < inFlight; i++ {
		loops.Add(1)
		go func() {
			defer loops.Done()
			var own []float64
			for now := time.Now(); now.Before(stop); {
				calledAt := now
				must(0, node.Apply(payload, 0).Error())
				if now = time.Now(); now.After(start) {
					own = append(own, now.Sub(calledAt).Seconds()*1000)
				}
			}
			lock.Lock()
			defer lock.Unlock()
			latencies = append(latencies, own...)
		}()
	}
	loops.Wait()
	rate := float64(len(latencies)) / time.Since(start).Seconds()
	sort.Float64s(latencies)
	fmt.Printf(`{"perSecond":%f,"p50Ms":%f,"p99Ms":%f}`, rate, latencies[len(latencies)/2], latencies[len(latencies)*99/100])
	select {}
}
