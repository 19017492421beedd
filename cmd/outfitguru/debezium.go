package main

import (
	"encoding/json"
	"maps"
	"os"

	"github.com/outfitguru/outfitguru/connectors/debezium"
)

type debeziumCommand struct {
	Config debeziumConfigCommand `cmd:"" help:"Print the connector for the database, as the body of Kafka Connect's POST /connectors."`
}

type debeziumConfigCommand struct {
	ShowPassword bool              `help:"Print the database's password, instead of a reference to Connect's variable OUTFITGURU_DATABASE_PASSWORD."`
	Set          map[string]string `mapsep:"none" placeholder:"NAME=VALUE" help:"Add or replace one of the connector's settings."`
	Bare         bool              `help:"Print only the settings, as the body of PUT /connectors/NAME/config."`
}

func (c *debeziumConfigCommand) Run(g *Globals) error {
	g.loadDevStackSettings()
	connector, err := debezium.New(g.DatabaseURL, g.TopicPrefix, c.ShowPassword)
	if err != nil {
		return err
	}
	if codec := g.KafkaCompression.String(); codec != "" {
		connector.Config["producer.override.compression.type"] = codec
	}
	maps.Copy(connector.Config, c.Set)
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	if c.Bare {
		return encoder.Encode(connector.Config)
	}
	return encoder.Encode(connector)
}
